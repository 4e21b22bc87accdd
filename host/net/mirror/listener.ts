// What a guest's own kernel hears from its mirror, and what it tells it.
import type { Pose } from "../../../kernel/space/pose.ts";
import type { MirroredThing } from "./things.ts";

/** Each is called as a packet is read, before the page is shown the change. */
export interface MirrorListener {
  /** All that was known is forgotten: this is a first packet, a resync or another realm. */
  onFresh?(): void;
  onSpawn?(thing: MirroredThing): void;
  onDespawn?(eid: number): void;
  /** Its owner, its epoch or which of its parts are solid has changed. It has new rows too. */
  onOwner?(thing: MirroredThing): void;
  onRow?(thing: MirroredThing): void;
  /** Without a record, the entity has lost the component or is out of range. */
  onComponent?(eid: number, handle: number, record: Uint8Array | undefined): void;
  onField?(handle: number): void;
  onTile?(handle: number, x: number, z: number, cells: Float32Array | undefined): void;
}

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
