// How far a report is from the server's own copy of the body.
import { type Driving, feetOf, type Walking } from "../../../kernel/ownership/motion.ts";
import {
  ANGULAR_VELOCITY,
  BODY_LANES,
  POSITION,
  ROTATION,
  VELOCITY,
} from "../../../kernel/physics/engine/engine.ts";
import { clamp } from "../../../kernel/space/clamp.ts";
import {
  add,
  dot,
  lengthOf,
  levelLength,
  scale,
  subtract,
  type Vec3,
  vectorAt,
} from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";

export interface Gap {
  positionM: number;
  velocityMs: number;
  rotationRad: number;
  spinRads: number;
  /** How much faster the report is. It may be negative. */
  gainMs: number;
}

export const NO_GAP: Readonly<Gap> = {
  positionM: 0,
  velocityMs: 0,
  rotationRad: 0,
  spinRads: 0,
  gainMs: 0,
};

/** The longest that a guest's view of a moving floor may trail the server's. */
const MAX_LATENESS_S = 0.6;
/** What a few ticks on a floor, which only one side thinks them on, can do to a walker's speed. */
const BOARDING_MS = 2;
/** Of the speed that the copy gains: more than a spinning wheel loses. */
const SLUGGISH_SHARE = 0.6;
const STILL: Vec3 = [0, 0, 0];

function distance(a: Float32Array, b: Float32Array, start: number, end: number, sign = 1): number {
  let sum = 0;
  for (let at = start; at < end; at++) {
    const difference = a[at] - sign * b[at];
    sum += difference * difference;
  }
  return Math.sqrt(sum);
}

/** That of its worst part. Undefined if they have not the same parts. */
export function drivingGap({ lanes: own }: Driving, { lanes }: Driving): Gap | undefined {
  if (lanes.length !== own.length) return undefined;
  const gap = { ...NO_GAP, gainMs: -Infinity };
  for (let at = 0; at < lanes.length; at += BODY_LANES) {
    const between = (start: number, end: number, sign?: number): number =>
      distance(own, lanes, at + start, at + end, sign);
    // A quaternion and its negation are the same rotation, and a small angle is twice its chord.
    const chord = Math.min(between(ROTATION, VELOCITY), between(ROTATION, VELOCITY, -1));
    const gainMs =
      lengthOf(vectorAt(lanes, at + VELOCITY)) - lengthOf(vectorAt(own, at + VELOCITY));
    gap.positionM = Math.max(gap.positionM, between(POSITION, ROTATION));
    gap.rotationRad = Math.max(gap.rotationRad, 2 * chord);
    gap.velocityMs = Math.max(gap.velocityMs, between(VELOCITY, ANGULAR_VELOCITY));
    gap.spinRads = Math.max(gap.spinRads, between(ANGULAR_VELOCITY, BODY_LANES));
    gap.gainMs = Math.max(gap.gainMs, gainMs);
  }
  return gap;
}

/** A report may pull away less well than the copy has since `before`, which is no advantage. */
export function lessSluggishness(gap: Gap, own: Driving, before: Driving): Gap {
  const [ownMs, beforeMs] = [own, before].map(({ lanes }) =>
    levelLength(vectorAt(lanes, VELOCITY)),
  );
  const excusedMs = clamp(-gap.gainMs, 0, Math.max(0, SLUGGISH_SHARE * (ownMs - beforeMs)));
  const squared = gap.velocityMs * gap.velocityMs - excusedMs * excusedMs;
  return { ...gap, velocityMs: Math.sqrt(Math.max(0, squared)) };
}

/** That of their platform, where they stand. */
export function floorVelocityOf(state: WorldState, walking: Walking): Vec3 {
  const { platform } = walking;
  const feet = platform && feetOf(state, walking);
  const part = platform && state.physics.part(platform.entity, platform.part);
  return part && feet ? part.velocityAt(feet) : STILL;
}

/** What is left of an offset, once as much as can be is put down to seeing a floor late. */
function lessLateness(offset: Vec3, floor: Vec3): Vec3 {
  const squared = dot(floor, floor);
  if (squared === 0) return offset;
  return subtract(offset, scale(floor, clamp(dot(offset, floor) / squared, 0, MAX_LATENESS_S)));
}

export function isSameFloor({ platform: a }: Walking, { platform: b }: Walking): boolean {
  return a?.entity === b?.entity && a?.part === b?.part;
}

/**
 * An owner sees a moving floor where it was. So they board it ahead of the server's copy, and leave it
 * behind. `leftFloor` is the velocity of one that the copy is on, or has just left.
 */
export function walkingGap(
  state: WorldState,
  own: Walking,
  reported: Walking,
  leftFloor = STILL,
): Gap | undefined {
  const [ownFeet, feet] = [feetOf(state, own), feetOf(state, reported)];
  if (!ownFeet || !feet) return undefined;
  let offset = subtract(feet, ownFeet);
  let [ownVelocity, velocity] = [own.velocity, reported.velocity];
  let excusedMs = 0;
  if (!isSameFloor(own, reported)) {
    const [ownFloor, floor] = [floorVelocityOf(state, own), floorVelocityOf(state, reported)];
    offset = lessLateness(offset, floor);
    ownVelocity = add(ownVelocity, ownFloor);
    velocity = add(velocity, floor);
    excusedMs = Math.min(BOARDING_MS, lengthOf(subtract(floor, ownFloor)));
  }
  if (!reported.platform || !isSameFloor(own, reported))
    offset = lessLateness(offset, scale(leftFloor, -1));
  return {
    ...NO_GAP,
    positionM: lengthOf(offset),
    velocityMs: Math.max(0, lengthOf(subtract(velocity, ownVelocity)) - excusedMs),
    gainMs: lengthOf(velocity) - lengthOf(ownVelocity) - excusedMs,
  };
}
