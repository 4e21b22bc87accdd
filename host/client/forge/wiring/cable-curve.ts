// The shape of a cable: a cubic Bézier that arches from its source to its target.
import { type CubicBezierCurve3, Vector3 } from "three";

const LEAST_RISE_M = 0.7;
const MAX_RISE_M = 6;
const RISE_PER_M = 0.22;
/** How much higher each further cable between the same two things goes. */
const LANE_M = 0.7;
/** Ends nearer than this, seen from above, get a loop rather than an arch. */
const LOOP_WITHIN_M = 0.4;
const LOOP_WIDTH_M = 0.9;
const STUB_M = 0.9;
/** Stubs fan out by the golden angle, so that no two of a thing's lie together. */
const STUB_TURN_RAD = 2.4;

const along = new Vector3();
const lift = new Vector3();

/** Sets the middle two points from the ends. `lane` counts the cables that already join them. */
export function arch({ v0, v1, v2, v3 }: CubicBezierCurve3, lane: number): void {
  along.subVectors(v3, v0);
  const acrossM = Math.hypot(along.x, along.z);
  const riseM = Math.min(LEAST_RISE_M + RISE_PER_M * acrossM, MAX_RISE_M) + LANE_M * lane;
  if (acrossM < LOOP_WITHIN_M) {
    lift.set(0, riseM + LEAST_RISE_M, 0);
    along.set(-LOOP_WIDTH_M, 0, -LOOP_WIDTH_M / 2);
  } else {
    // It leans to its own right, which parts it from a cable that runs the other way.
    const lean = (0.4 * riseM) / acrossM;
    lift.set(-along.z * lean, riseM, along.x * lean);
    along.multiplyScalar(0.2);
  }
  v1.copy(v0).add(lift).add(along);
  v2.copy(v3).add(lift).sub(along);
}

/** Sets all but the first point, for a cable that ends in the air. */
export function stub({ v0, v1, v2, v3 }: CubicBezierCurve3, lane: number): void {
  const turnRad = STUB_TURN_RAD * lane;
  along.set(Math.cos(turnRad), 0, Math.sin(turnRad)).multiplyScalar(STUB_M / 2);
  lift.set(0, STUB_M + (LANE_M / 2) * lane, 0);
  v1.copy(v0).addScaledVector(lift, 0.5);
  v2.copy(v0).addScaledVector(lift, 0.9).addScaledVector(along, 0.3);
  v3.copy(v0).add(lift).add(along);
}
