import type { EntryOf } from "../../../../kernel/formats/documents.ts";
import type { Pose } from "../../../../kernel/space/pose.ts";

export const GRID_M = 0.25;
export const ANGLE_STEP_RAD = Math.PI / 12;

export function onGrid(metres: number): number {
  return Math.round(metres / GRID_M) * GRID_M;
}

/** Adding 0 turns −0 into 0. */
export function rounded(value: number, places: number): number {
  return Number(value.toFixed(places)) + 0;
}

/** To the millimetre, since people read the entries in an exported mod. */
export function tidy({ position: [x, y, z], rotation: [i, j, k, w] }: Pose): Pose {
  return {
    position: [rounded(x, 3), rounded(y, 3), rounded(z, 3)],
    rotation: [rounded(i, 6), rounded(j, 6), rounded(k, 6), rounded(w, 6)],
  };
}

export function locationOf(pose: Pose): EntryOf<"place">["at"] {
  const { position, rotation } = tidy(pose);
  return { world: [...position], rot: [...rotation] };
}
