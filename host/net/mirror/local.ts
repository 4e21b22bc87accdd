import type { Pose } from "../../../kernel/space/pose.ts";

/** What the guest simulates and shows for itself. */
export interface Local {
  /**
   * By entity and part, in place of the server's. Riders and anchored effects go with them. A part
   * without one keeps its own rows, if it has any. For a player, the position is of their feet.
   */
  poses: ReadonlyMap<number, readonly (Pose | undefined)[]>;
  /** Whether to leave out the effects that the mod holds on the entity. */
  shows(eid: number, mod: string): boolean;
}

export const NOTHING_LOCAL: Local = { poses: new Map(), shows: () => false };
