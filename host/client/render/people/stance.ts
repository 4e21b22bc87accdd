// The angles of a body's joints. Positive is forwards for a hip, a shoulder or an elbow.
import { MathUtils } from "three";
import { ANKLE_M, SHIN_M, THIGH_M } from "../../../looks/mannequin/forms.ts";
import type { PlayerView } from "../../../runtime/frames/frame.ts";

export interface Limb {
  swingRad: number;
  /** Of the knee or the elbow, from straight. */
  bendRad: number;
  /** Away from the body. */
  spreadRad: number;
}

export interface Stance {
  /** Above the feet or the seat. */
  hipsM: number;
  /** Of the whole body, backwards. */
  reclineRad: number;
  /** Of the back, forwards. */
  leanRad: number;
  /** Of the whole body, to the left. */
  turnRad: number;
  /** Of the shoulders against the hips, to the left. */
  twistRad?: number;
  /** Cabins are made for the mannequin, so that nobody is drawn taller in one. */
  isUnderRoof?: boolean;
  /** Left, then right. */
  legs: [Limb, Limb];
  arms: [Limb, Limb];
}

export interface Movement {
  /** A whole turn is two steps. */
  phaseRad: number;
  speedMs: number;
  /** Each from 0 to 1. */
  crouch: number;
  airborne: number;
}

type SeatPose = NonNullable<PlayerView["seat"]>["pose"];

function limb(swingRad: number, bendRad: number, spreadRad = 0.04): Limb {
  return { swingRad, bendRad, spreadRad };
}

function both(swingRad: number, bendRad: number, spreadRad?: number): [Limb, Limb] {
  return [limb(swingRad, bendRad, spreadRad), limb(swingRad, bendRad, spreadRad)];
}

/** The height of the hips that puts the lower foot on the ground. */
function hipsOver(legs: Limb[]): number {
  const reaches = legs.map(
    ({ swingRad, bendRad, spreadRad }) =>
      (THIGH_M * Math.cos(swingRad) + SHIN_M * Math.cos(swingRad - bendRad)) * Math.cos(spreadRad),
  );
  return ANKLE_M + Math.max(...reaches);
}

/** Metres for two steps, which lengthen with speed. */
export function strideM(speedMs: number): number {
  return 1.1 + 0.32 * speedMs;
}

export function onFoot({ phaseRad, speedMs, crouch, airborne }: Movement): Stance {
  const walk = MathUtils.smoothstep(speedMs, 0.05, 1.2) * (1 - airborne);
  const run = MathUtils.smoothstep(speedMs, 2, 6.5) * (1 - airborne);
  const leg = (phase: number, tuck: number): Limb => {
    // The knee lifts as the leg comes forward.
    const lift = Math.max(0, Math.cos(phase + 0.35)) * (0.8 * walk + 0.9 * run);
    const swing = Math.sin(phase) * (0.42 * walk + 0.3 * run) + 0.25 * lift;
    return limb(swing + 1.3 * crouch + tuck, 0.06 + lift + 2.1 * crouch + 1.5 * tuck);
  };
  const arm = (phase: number): Limb => {
    const swing = -Math.sin(phase) * (0.4 * walk + 0.45 * run);
    return limb(swing + 0.5 * crouch, 0.2 + 0.15 * walk + run + crouch, 0.1 + 0.5 * airborne);
  };
  const legs: [Limb, Limb] = [
    leg(phaseRad, 0.7 * airborne),
    leg(phaseRad + Math.PI, 0.2 * airborne),
  ];
  return {
    hipsM: hipsOver(legs),
    reclineRad: 0,
    leanRad: 0.04 * walk + 0.16 * run + 0.6 * crouch,
    turnRad: 0,
    twistRad: Math.sin(phaseRad) * (0.09 * walk + 0.12 * run),
    legs,
    arms: [arm(phaseRad), arm(phaseRad + Math.PI)],
  };
}

export const STANDING = onFoot({ phaseRad: 0, speedMs: 0, crouch: 0, airborne: 0 });

/** A standing rider turns side on and braces as the speed rises. */
function standing(speedMs: number): Stance {
  const brace = 0.35 + 0.65 * MathUtils.smoothstep(speedMs, 0, 8);
  const legs = both(0.5 * brace, 0.95 * brace, 0.1 + 0.16 * brace);
  const arms = both(0.15, 0.45, 0.15 + 0.75 * brace);
  return {
    hipsM: hipsOver(legs),
    reclineRad: 0,
    leanRad: 0.35 * brace,
    turnRad: -brace,
    legs,
    arms,
  };
}

/** A seat this near to its mount's origin, which is usually the ground, has no room for hanging feet. */
const LOW_SEAT_M = { from: 0.4, to: 0.8 };

export function seated(pose: SeatPose, speedMs: number, seatHeightM: number): Stance {
  const legroom = MathUtils.smoothstep(seatHeightM, LOW_SEAT_M.from, LOW_SEAT_M.to);
  const legs = (kneeRad: number): [Limb, Limb] =>
    both(MathUtils.lerp(1.75, 1.55, legroom), MathUtils.lerp(0.7, kneeRad, legroom), 0.08);
  const rest = { hipsM: 0.09, reclineRad: 0, turnRad: 0, isUnderRoof: pose !== "ride" };
  switch (pose) {
    case "sit":
      return { ...rest, leanRad: -0.08, legs: legs(1.5), arms: both(0.25, 0.95) };
    case "drive":
      return { ...rest, leanRad: -0.2, legs: legs(1.1), arms: both(0.95, 0.55, -0.08) };
    case "ride":
      return {
        ...rest,
        leanRad: 0.45,
        legs: [limb(1.05, 1.25, 0.1), limb(0.8, 1.45, 0.1)],
        arms: both(1, 0.3, 0.12),
      };
    case "lie":
      return { ...rest, reclineRad: Math.PI / 2, leanRad: 0, legs: both(0, 0), arms: both(0, 0.1) };
    case "stand":
      return standing(speedMs);
  }
}

/** Raises both arms to point a tool where the player looks. */
export function aiming(stance: Stance, pitchRad: number): Stance {
  const raised = pitchRad + stance.leanRad;
  return { ...stance, arms: [limb(1.3 + raised, 0.25, -0.7), limb(1.15 + raised, 0.5, 0.15)] };
}
