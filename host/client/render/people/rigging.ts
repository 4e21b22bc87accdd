// What a point near the mannequin moves with. Skin and every layer over it obey the same rule, so
// that a model needs no bones or weights of its own.
import { MathUtils } from "three";
import type { Region, Slot } from "../../../../kernel/formats/anatomy.ts";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import {
  BROW_M,
  FOREARM_M,
  KNEE_M,
  toArm,
  UPPER_ARM_M,
  WAIST_M,
} from "../../../looks/mannequin/forms.ts";

const { smoothstep } = MathUtils;

/** Places in a figure's list of bones. A limb has its left side, then its right. */
export const BONE = {
  hips: 0,
  back: 1,
  head: 2,
  upperArm: 3,
  forearm: 5,
  thigh: 7,
  shin: 9,
  foot: 11,
};

export const BONES_PER_VERTEX = 4;

/** All of the `head`, all of the `back`, or whatever is nearest. */
export type Hold = "head" | "back" | "nearest";

export function holdFor(slot: Slot): Hold {
  if (slot === "back") return "back";
  return ["hair", "hat", "face"].includes(slot) ? "head" : "nearest";
}

/** How much of a point belongs to each part. They add up to 1. */
export interface Shares {
  head: number;
  trunk: number;
  arm: number;
  leg: number;
}

const CHIN_M = 1.545;

export function sharesAt([x, y, z]: Vec3, hold: Hold): Shares {
  if (hold === "head") return { head: 1, trunk: 0, arm: 0, leg: 0 };
  if (hold === "back") return { head: 0, trunk: 1, arm: 0, leg: 0 };
  const isOnChin = y > CHIN_M && z < -0.035;
  const head = isOnChin ? 1 : smoothstep(y, 1.5, 1.6);
  // The gap between the arm and the ribs slopes outwards from the armpit.
  const gapM = 0.172 + 0.33 * Math.max(0, 1.4 - y);
  const arm = (1 - head) * smoothstep(Math.abs(x), gapM - 0.035, gapM + 0.035);
  const leg = (1 - arm) * (1 - smoothstep(y, 0.8, 0.99));
  return { head, arm, leg, trunk: Math.max(0, 1 - head - arm - leg) };
}

export function sideOf([x]: Vec3): number {
  return x < 0 ? -1 : 1;
}

/** How much a point between the legs goes with the right one. */
export function rightShareAt([x, y]: Vec3): number {
  const blendM = 0.012 + 0.05 * smoothstep(y, 0.8, 0.92);
  return smoothstep(x, -blendM, blendM);
}

/** The strongest bones, with weights that add up to 1. */
export function bonesAt(point: Vec3, hold: Hold): [bone: number, weight: number][] {
  const { head, trunk, arm, leg } = sharesAt(point, hold);
  const [, y] = point;
  const side = sideOf(point);
  const back = hold === "back" ? 1 : smoothstep(y, 0.96, 1.14);
  const forearm = smoothstep(-toArm(side, point)[1], UPPER_ARM_M - 0.05, UPPER_ARM_M + 0.05);
  const thigh = smoothstep(y, KNEE_M - 0.06, KNEE_M + 0.06);
  const foot = 1 - smoothstep(y, 0.06, 0.14);
  const right = rightShareAt(point);
  const legs = [1 - right, right].flatMap((share, offset): [number, number][] => [
    [BONE.thigh + offset, leg * share * thigh],
    [BONE.shin + offset, leg * share * (1 - thigh - foot)],
    [BONE.foot + offset, leg * share * foot],
  ]);
  const all: [number, number][] = [
    [BONE.head, head],
    [BONE.back, trunk * back],
    [BONE.hips, trunk * (1 - back)],
    [BONE.upperArm + Number(side > 0), arm * (1 - forearm)],
    [BONE.forearm + Number(side > 0), arm * forearm],
    ...legs,
  ];
  const strongest = all.sort((a, b) => b[1] - a[1]).slice(0, BONES_PER_VERTEX);
  const total = strongest.reduce((sum, [, weight]) => sum + weight, 0);
  return strongest.map(([bone, weight]) => [bone, weight / total]);
}

/** Where each region of the leg and the trunk ends, from the ground up. */
const LEG_TOPS = [
  [0.097, "foot"],
  [KNEE_M, "leg_lower"],
  [0.79, "leg_upper"],
] as const;
const TRUNK_TOPS = [
  [WAIST_M, "pelvis"],
  [1.2, "torso_lower"],
  [1.495, "torso_upper"],
  [1.58, "neck"],
] as const;

export function regionAt(point: Vec3, hold: Hold): Region {
  const [, y] = point;
  if (y > BROW_M) return "head";
  if (hold === "head") return "face";
  const suffix = sideOf(point) < 0 ? "l" : "r";
  if (sharesAt(point, hold).arm > 0.5) {
    const alongM = -toArm(sideOf(point), point)[1];
    if (alongM > UPPER_ARM_M + FOREARM_M - 0.01) return `hand_${suffix}`;
    return alongM > UPPER_ARM_M ? `arm_lower_${suffix}` : `arm_upper_${suffix}`;
  }
  const onLeg = LEG_TOPS.find(([topM]) => y < topM);
  if (onLeg) return `${onLeg[1]}_${suffix}`;
  return TRUNK_TOPS.find(([topM]) => y < topM)?.[1] ?? "face";
}
