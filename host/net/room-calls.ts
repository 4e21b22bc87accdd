// What a guest's page may ask of a hosted world, and what it is told unasked. All of it is JSON.
import type { ConsoleCalls, ConsoleLine } from "../runtime/console/protocol.ts";

export type AnyonesCalls = Pick<ConsoleCalls, "gamemodes" | "usage">;

export interface OwnersCalls extends Pick<ConsoleCalls, "setGamemode" | "fire" | "findEntities"> {
  /** Says what it did, or why not. */
  kick(slot: number): string;
  /** The secret of the invite link. */
  invite(): string;
  /** Makes a new one, and gives it. The old link then admits only those who are here now. */
  renewInvite(): string;
}

export type RoomCalls = AnyonesCalls & OwnersCalls;

/** Besides `RoomCalls`, there is `forge`, whose one argument is the forge's own request. */
export interface RoomRequest {
  name: string;
  args: unknown[];
}

/** A refusal is a sentence for the player. */
export type RoomReply = { value: unknown } | { refusal: string };

/** Everyone hears of faults and suspensions. Mods' logs go to the owner alone. */
export type RoomNotice = { kind: "lines"; lines: ConsoleLine[] };
