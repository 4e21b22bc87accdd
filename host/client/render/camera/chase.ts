// Where the camera looks from while its player is seated.
import { type Box3, MathUtils, type Matrix4, Vector3 } from "three";

export interface Mount {
  /** In its class's frame. */
  bounds: Box3;
  matrix: Matrix4;
}

/** Over the rider or the roof, whichever is higher, so that neither hides the way ahead. */
const HEADROOM_M = 0.4;
const BOOM_M = { least: 3.4, most: 18, clear: 1.4, perHeight: 1.8 };
/** Speed draws the camera back by this share of its boom. */
const STRETCH = 0.15;
const STRETCHED_AT_MS = 30;

export interface Chase {
  /** What the camera swings round. */
  pivot: Vector3;
  boomM: number;
}

export function chaseOf({ bounds, matrix }: Mount, eye: Vector3, speedMs: number): Chase {
  const size = bounds.getSize(new Vector3());
  const pivot = bounds.getCenter(new Vector3()).applyMatrix4(matrix);
  // The height does not turn with the mount, so the view stays steady while that rolls.
  pivot.y = Math.max(pivot.y + size.y / 2, eye.y) + HEADROOM_M;
  // Far enough behind its tail to see the foot of that from above its roof.
  const fittingM = BOOM_M.clear + Math.max(size.x, size.z) / 2 + BOOM_M.perHeight * size.y;
  const stretch = 1 + STRETCH * MathUtils.smoothstep(speedMs, 0, STRETCHED_AT_MS);
  return { pivot, boomM: MathUtils.clamp(fittingM, BOOM_M.least, BOOM_M.most) * stretch };
}
