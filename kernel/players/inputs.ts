// What players do, as events. A slot is the number that the host gives one person while they play.

/** `use` and `drop` are the kernel's. The rest also go to the seat or tool that the player has. */
export const ACTIONS = [
  "jump",
  "sprint",
  "crouch",
  "primary",
  "secondary",
  "alt",
  "use",
  "drop",
] as const;

export type Action = (typeof ACTIONS)[number];

/** Slots run from 0 to one below this. */
export const MAX_PLAYERS = 64;

export type PlayerInput =
  | { kind: "join"; slot: number; name: string }
  | { kind: "leave"; slot: number }
  /**
   * Holds until the next. Each part of `move` is from -1 to 1. Yaw is anticlockwise from north (-z)
   * seen from above, and pitch is upwards. Both are in the world's frame, even in a seat.
   */
  | {
      kind: "controls";
      slot: number;
      move: readonly [right: number, forward: number];
      yawRad: number;
      pitchRad: number;
    }
  | { kind: "action"; slot: number; action: Action; isDown: boolean };
