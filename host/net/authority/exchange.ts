// What an owner and the referee say to each other. A step is one tick of a guest's own, counted
// from 0 on each connection. The server plays a guest's steps in order, one in each of its ticks.
import type { Motion } from "../../../kernel/ownership/motion.ts";
import type { EntityRef } from "../../../kernel/ownership/ownership.ts";
import type { PlayerInput } from "../../../kernel/players/inputs.ts";

/** A message of `Steps` covers no more than this. Two is usual. */
export const MAX_STEPS_PER_MESSAGE = 30;
export const MAX_STEERING_PER_MESSAGE = 64;
export const MAX_WORKINGS = 1024;

type Unslotted<Kind> = Omit<Extract<PlayerInput, { kind: Kind }>, "slot">;

/** The inputs that move a body. A guest must predict with the very numbers that the wire carries. */
export type Steering = Unslotted<"controls"> | Unslotted<"action">;

/** The owned body as the last of its message's steps left it. */
export interface Report extends EntityRef {
  motion: Motion;
  /** Now and then, for a vehicle: see `kernel/ownership/workings.ts`. */
  workings?: Float32Array;
}

/** Every guest sends these, owner or not, even when nothing has changed. Each follows on from the last. */
export interface Steps {
  first: number;
  /** At least 1. */
  count: number;
  /** In order, each with the step that it precedes, counted from `first`. */
  inputs: { offset: number; input: Steering }[];
  report?: Report;
}

/**
 * Asks for the guest's character, or the vehicle that they drive. Once one is granted, so is each
 * body that they go on to control, with no further claim.
 */
export type Claim = EntityRef;

/**
 * All that an owner needs to take a body on. It sets this state, runs its steps again from `step`
 * to the present, and from then on reports under this epoch.
 */
export interface Handover extends EntityRef {
  /** The first of the guest's steps that this state does not include. */
  step: number;
  /** The server's tick in which that step is played. */
  tick: number;
  motion: Motion;
  /** For a vehicle: the driver's position in its class's seats. */
  seat?: number;
  /** The positions of its parts that have broken off. */
  looseParts: number[];
  /** Its keyvalues, as JSON. */
  keyvalues?: string;
  /** The packed record of each that a deterministic system reads, but for those in `motion`. */
  components: { name: string; record: Uint8Array }[];
}

/**
 * `pushed` is by something that only the server saw in time, `refitted` is a change of keyvalues, and
 * `late` follows a lapse in the owner's steps.
 */
export const CORRECTION_REASONS = [
  "pushed",
  "refitted",
  "late",
  "implausible",
  "obstructed",
] as const;
/** `taken` is another's. `not-yours` is one that they do not drive, or that only the server simulates. */
export const DENIAL_REASONS = ["taken", "not-yours", "stale"] as const;
/** `displaced` covers getting in or out, being knocked down, a teleport, a respawn and a crossing. */
export const REVOCATION_REASONS = ["displaced", "silent"] as const;

export type CorrectionReason = (typeof CORRECTION_REASONS)[number];

/** The referee's word to one guest. A grant that follows a revocation at once comes in the same tick. */
export type Ruling =
  | { kind: "grant"; handover: Handover }
  | { kind: "correction"; handover: Handover; reason: CorrectionReason }
  /** With the body's present epoch. */
  | ({ kind: "deny"; reason: (typeof DENIAL_REASONS)[number] } & EntityRef)
  /** With the epoch that has ended. */
  | ({ kind: "revoke"; reason: (typeof REVOCATION_REASONS)[number] } & EntityRef);
