// How fast a track's curves may be taken.
import { Vec3 } from "modyard/sdk";
import { Spline } from "./spline";

/** Sideways acceleration that passengers put up with. */
const COMFORT_MS2: f32 = 1.2;
/** A train in service plans to slow at this rate. */
export const SLOWING_MS2: f32 = 0.8;
const CRAWL_MS: f32 = 1;

/** The fastest that a train may go, if it is to be down to `thenMs` in that distance. */
export function approachMs(thenMs: f32, distanceM: f64, slowingMs2: f32 = SLOWING_MS2): f32 {
  return sqrt<f32>(thenMs * thenMs + 2 * slowingMs2 * max<f32>(distanceM as f32, 0));
}

/** One over the radius of the circle through three points, seen from above. */
function curvatureThrough(a: Vec3, b: Vec3, c: Vec3): f32 {
  const twiceArea = abs(b.subtract(a).cross(c.subtract(b)).y);
  return (2 * twiceArea) / max<f32>(a.distanceTo(b) * b.distanceTo(c) * a.distanceTo(c), 1e-6);
}

export class SpeedProfile {
  /** These have a value for each of the spline's steps. */
  private readonly curvatures: f32[] = [];
  private readonly onwardMs: f32[] = [];
  private backwardMs: f32[] = [];

  constructor(
    private readonly spline: Spline,
    limitMs: f32,
  ) {
    const stepsM = spline.stepsM;
    let before = spline.pointAtStep(-1);
    let here = spline.pointAtStep(0);
    for (let step = 0; step < stepsM.length; step++) {
      const after = spline.pointAtStep((step + 1) as f32);
      const curvature = curvatureThrough(before, here, after);
      this.curvatures.push(curvature);
      this.onwardMs.push(min(limitMs, max(sqrt(COMFORT_MS2 / curvature), CRAWL_MS)));
      before = here;
      here = after;
    }
    this.backwardMs = this.onwardMs.slice();
    for (let step = 1; step < stepsM.length; step++) {
      this.slowFor(this.backwardMs, step, step - 1);
      this.slowFor(this.onwardMs, stepsM.length - 1 - step, stepsM.length - step);
    }
  }

  curvatureAt(atM: f64): f32 {
    return this.read(this.curvatures, atM);
  }

  /** Within the line speed, and slow enough for the curves that lie that way. */
  safeMs(atM: f64, way: i32): f32 {
    return this.read(way > 0 ? this.onwardMs : this.backwardMs, atM);
  }

  private slowFor(speedsMs: f32[], step: i32, next: i32): void {
    const betweenM = abs(this.spline.stepsM[next] - this.spline.stepsM[step]);
    speedsMs[step] = min(speedsMs[step], approachMs(speedsMs[next], betweenM));
  }

  private read(values: f32[], atM: f64): f32 {
    const at = this.spline.stepAt(atM);
    const step = min(at as i32, values.length - 2);
    return values[step] + (values[step + 1] - values[step]) * (at - (step as f32));
  }
}
