// What players do, as events. A slot is the number that the host gives one person while they play.
import type { Vec3 } from "../space/pose.ts";

/** These go to the seat or tool that the player has. Their order is part of the ABI. */
export const MOD_ACTIONS = ["jump", "sprint", "crouch", "primary", "secondary", "alt"] as const;

/** `use` and `drop` are the kernel's alone. */
export const ACTIONS = [...MOD_ACTIONS, "use", "drop"] as const;

export type Action = (typeof ACTIONS)[number];

/** Slots run from 0 to one below this. */
export const MAX_PLAYERS = 64;

/** Somewhere to stand. */
export interface Arrival {
  position: Vec3;
  yawRad?: number;
}

export interface Join {
  kind: "join";
  slot: number;
  name: string;
  /** What pseudonyms are made from. No mod sees it. The default is the name. */
  account?: string;
  /** In place of a spawn point, if there is room. */
  at?: Arrival;
}

/** One that makes no sense, such as for an empty slot or with a NaN, is ignored. */
export type PlayerInput =
  | Join
  | { kind: "leave"; slot: number }
  /** Only the display name changes. They stay who they are to mods. */
  | { kind: "rename"; slot: number; name: string }
  /** Back to a spawn point, from wherever they are stuck. */
  | { kind: "respawn"; slot: number }
  /** Whether they agree to be hurt, where the world's `pvp` is `opt_in`. At first they do not. */
  | { kind: "opt-in"; slot: number; isOn: boolean }
  /** Whether they play the gamemode that is under way. At each start, everyone does. */
  | { kind: "take-part"; slot: number; isOn: boolean }
  /**
   * Holds until the next. Each part of `move` is from -1 to 1. Yaw is anticlockwise from north (-z)
   * seen from above, and pitch is upwards. Both are in the world's frame, even in a seat.
   */
  | {
      kind: "controls";
      slot: number;
      move: readonly [right: number, forward: number];
      /** Each from 0 to 1. Without them, forward is the throttle and back is the brake. */
      pedals?: readonly [throttle: number, brake: number];
      yawRad: number;
      pitchRad: number;
    }
  | { kind: "action"; slot: number; action: Action; isDown: boolean };
