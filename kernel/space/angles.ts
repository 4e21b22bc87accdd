// Trigonometry from + - * / and sqrt alone. `Math.sin` and its kin differ between engines.
import { multiply, type Quat, type Vec3 } from "./pose.ts";

const FULL_TURN_RAD = 2 * Math.PI;
const QUARTER_TURN_RAD = Math.PI / 2;
/** Enough of each power series that what is left is under 1e-15. */
const SINE_TERMS = 11;
const ARCTANGENT_TERMS = 12;

/** The same direction, from -π to π. */
export function wrapAngle(angleRad: number): number {
  const rest = angleRad % FULL_TURN_RAD;
  return rest - FULL_TURN_RAD * Math.round(rest / FULL_TURN_RAD);
}

export function sin(angleRad: number): number {
  const wrapped = wrapAngle(angleRad);
  const isObtuse = Math.abs(wrapped) > QUARTER_TURN_RAD;
  const acute = isObtuse ? Math.sign(wrapped) * Math.PI - wrapped : wrapped;
  let sum = 1;
  for (let term = SINE_TERMS; term > 0; term--) {
    sum = 1 - (sum * acute * acute) / (2 * term * (2 * term + 1));
  }
  return acute * sum;
}

export function cos(angleRad: number): number {
  return sin(QUARTER_TURN_RAD - wrapAngle(angleRad));
}

/** For a ratio from 0 to 1. Halving the angle twice makes the series converge quickly. */
function arctangent(ratio: number): number {
  const half = ratio / (1 + Math.sqrt(1 + ratio * ratio));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  let sum = 0;
  for (let term = ARCTANGENT_TERMS; term >= 0; term--) {
    sum = 1 / (2 * term + 1) - quarter * quarter * sum;
  }
  return 4 * quarter * sum;
}

export function atan2(y: number, x: number): number {
  const [rise, run] = [Math.abs(y), Math.abs(x)];
  if (rise === 0 && run === 0) return 0;
  const acute = rise > run ? QUARTER_TURN_RAD - arctangent(run / rise) : arctangent(rise / run);
  const unsigned = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -unsigned : unsigned;
}

/** Yaw is anticlockwise from north (-z) seen from above, and pitch is upwards. */
export function directionOf(yawRad: number, pitchRad = 0): Vec3 {
  const level = cos(pitchRad);
  return [-sin(yawRad) * level, sin(pitchRad), -cos(yawRad) * level];
}

/** Turns north to `directionOf` the same angles, without rolling. */
export function rotationOf(yawRad: number, pitchRad = 0): Quat {
  const yaw: Quat = [0, sin(yawRad / 2), 0, cos(yawRad / 2)];
  return multiply(yaw, [sin(pitchRad / 2), 0, 0, cos(pitchRad / 2)]);
}

export function yawOf(direction: Vec3): number {
  return atan2(-direction[0], -direction[2]);
}
