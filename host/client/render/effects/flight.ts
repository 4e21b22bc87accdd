import { MathUtils, type Vector3 } from "three";

export interface Flying {
  position: Vector3;
  velocity: Vector3;
}

/** Exact for a step of any length, so that slow frames and a late start change nothing. */
export function fly(
  { position, velocity }: Flying,
  forS: number,
  gravityMs2: number,
  dragPerS: number,
  windMs: Vector3,
): void {
  if (dragPerS < 0.01) {
    position.addScaledVector(velocity, forS);
    position.y -= (gravityMs2 * forS * forS) / 2;
    velocity.y -= gravityMs2 * forS;
    return;
  }
  // What it has over its last velocity, which is the wind's and a steady fall, dies away.
  const fallMs = gravityMs2 / dragPerS;
  const left = Math.exp(-dragPerS * forS);
  velocity.sub(windMs).y += fallMs;
  position.addScaledVector(velocity, (1 - left) / dragPerS).addScaledVector(windMs, forS);
  position.y -= fallMs * forS;
  velocity.multiplyScalar(left).add(windMs).y -= fallMs;
}

/** Any direction within a cone, all equally likely. `axis` has a length of 1. */
export function scatter(axis: Vector3, spreadDeg: number): Vector3 {
  const along = MathUtils.randFloat(Math.cos(MathUtils.degToRad(spreadDeg / 2)), 1);
  const aside = axis.clone().randomDirection().cross(axis);
  return aside.setLength(Math.sqrt(1 - along * along)).addScaledVector(axis, along);
}
