// The figure that all wear is modelled round. It is 1.8 m tall and faces -z, with its feet at the
// origin, its left towards -x and its arms held out.
import type { Vec3 } from "../../../kernel/space/pose.ts";

export const HEIGHT_M = 1.8;
export const ANKLE_M = 0.08;
export const SHIN_M = 0.42;
export const THIGH_M = 0.43;
export const KNEE_M = ANKLE_M + SHIN_M;
export const HIP_M = KNEE_M + THIGH_M;
export const WAIST_M = 1.02;
export const NECK_M = 1.56;
/** Above this is the region `head`, which a hat covers. */
export const BROW_M = 1.73;
/** From the middle to the axis of a leg. */
export const LEG_OUT_M = 0.093;
export const SHOULDER = { outM: 0.18, upM: 1.42 };
/** From hanging straight down. */
export const ARM_OUT_RAD = (40 * Math.PI) / 180;
export const UPPER_ARM_M = 0.29;
export const FOREARM_M = 0.25;

/** Left, then right. */
export const SIDES = [-1, 1];

/** A level cut: its height, half its width, half its depth, and how far back its middle is. */
export type Ring = [y: number, across: number, deep: number, back?: number];

/** A solid, as rings from the bottom up. */
export interface Form {
  rings: Ring[];
  /** The corners of a ring. */
  sides: number;
  /** 2 is an ellipse, and more is nearer a rectangle. */
  squareness?: number;
  /** From its own frame to the mannequin's. */
  place?(point: Vec3): Vec3;
}

export const TRUNK: Form = {
  sides: 16,
  squareness: 2.4,
  rings: [
    [0.8, 0, 0],
    [0.82, 0.08, 0.06, 0.005],
    [0.87, 0.15, 0.094, 0.008],
    [0.94, 0.166, 0.106, 0.008],
    [WAIST_M, 0.154, 0.099, 0.002],
    [1.1, 0.146, 0.096],
    [1.2, 0.151, 0.104, -0.003],
    [1.3, 0.16, 0.114, -0.006],
    [1.38, 0.168, 0.106, -0.002],
    [1.445, 0.168, 0.082, 0.005],
    [1.48, 0.112, 0.066, 0.01],
    [1.505, 0.056, 0.055, 0.01],
    [1.55, 0.048, 0.05, 0.008],
    [1.62, 0.048, 0.05, 0.008],
  ],
};

export const HEAD: Form = {
  sides: 16,
  squareness: 2.2,
  rings: [
    [1.558, 0, 0, -0.05],
    [1.566, 0.034, 0.038, -0.048],
    [1.595, 0.063, 0.076, -0.022],
    [1.635, 0.076, 0.094, -0.008],
    [1.685, 0.082, 0.1, -0.002],
    [BROW_M, 0.082, 0.1],
    [1.765, 0.07, 0.086, 0.002],
    [1.79, 0.043, 0.054, 0.004],
    [HEIGHT_M, 0, 0, 0.004],
  ],
};

export const LEGS: Form[] = SIDES.map((side) => ({
  sides: 10,
  place: ([x, y, z]) => [x + side * LEG_OUT_M, y, z],
  rings: [
    [0, 0, 0, -0.05],
    [0.002, 0.044, 0.12, -0.055],
    [0.03, 0.046, 0.122, -0.055],
    [0.06, 0.04, 0.086, -0.026],
    [0.095, 0.035, 0.046, 0.004],
    [0.16, 0.036, 0.041, 0.005],
    [0.36, 0.053, 0.059, 0.01],
    [0.45, 0.051, 0.056, 0.003],
    [KNEE_M, 0.053, 0.058],
    [0.55, 0.057, 0.062],
    [0.7, 0.07, 0.079],
    [0.8, 0.074, 0.087, 0.003],
    [0.88, 0.076, 0.089, 0.005],
    [0.95, 0.064, 0.08, 0.005],
    [0.99, 0, 0],
  ],
}));

const [SINE, COSINE] = [Math.sin(ARM_OUT_RAD), Math.cos(ARM_OUT_RAD)];

/** An arm's own frame has the shoulder at its origin, and the hand down -y. */
export function fromArm(side: number, [x, y, z]: Vec3): Vec3 {
  const outM = side * SHOULDER.outM + x * COSINE - y * side * SINE;
  return [outM, SHOULDER.upM + x * side * SINE + y * COSINE, z];
}

export function toArm(side: number, [x, y, z]: Vec3): Vec3 {
  const [outM, upM] = [x - side * SHOULDER.outM, y - SHOULDER.upM];
  return [outM * COSINE + upM * side * SINE, upM * COSINE - outM * side * SINE, z];
}

export const ARMS: Form[] = SIDES.map((side) => ({
  sides: 10,
  place: (point) => fromArm(side, point),
  rings: [
    [-0.71, 0, 0],
    [-0.695, 0.012, 0.028],
    [-0.63, 0.018, 0.044],
    [-0.58, 0.02, 0.04],
    [-UPPER_ARM_M - FOREARM_M, 0.022, 0.028],
    [-0.36, 0.038, 0.04],
    [-UPPER_ARM_M, 0.036, 0.039],
    [-0.24, 0.039, 0.043],
    [-0.13, 0.045, 0.05],
    [-0.04, 0.049, 0.054],
    [0, 0.042, 0.049],
    [0.02, 0.024, 0.03],
    [0.026, 0, 0],
  ],
}));
