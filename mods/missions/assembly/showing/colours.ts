import { Vec3 } from "modyard/sdk";

export const MARKER_COLOUR = new Vec3(0.05, 0.6, 1);
export const GOAL_COLOUR = new Vec3(1, 0.6, 0.03);
export const OPTIONAL_COLOUR = new Vec3(0.15, 0.9, 0.3);
export const NEXT_GOAL_COLOUR = new Vec3(0.55, 0.55, 0.55);
