// A smooth curve through some points, measured by distance along it.
import { clamp, Vec3 } from "modyard/sdk";
import { VectorList } from "./vector-list";

/** Each span between two points is measured in this many steps. */
export const STEPS_PER_SPAN: i32 = 8;
/** Ends this close together are one place. */
export const JOINING_M: f32 = 0.5;

function greatestOf(vector: Vec3): f32 {
  return max(max(vector.x, vector.y), vector.z);
}

export class Spline {
  /** The distance to the start of each step, and then to the end. */
  readonly stepsM: f32[] = [0];
  private readonly tangents: VectorList = new VectorList();
  /** The lowest and highest corners of a box round it. */
  private readonly bounds: VectorList = new VectorList();

  /** It needs two points or more, and no two neighbours alike. */
  constructor(readonly points: VectorList) {
    const last = points.length - 1;
    const isLoop = last > 2 && points.get(0).distanceTo(points.last) < JOINING_M;
    for (let index = 0; index <= last; index++) {
      const before = index > 0 ? index - 1 : isLoop ? last - 1 : 0;
      const after = index < last ? index + 1 : isLoop ? 1 : last;
      this.tangents.push(points.get(after).subtract(points.get(before)).normalised());
    }
    let from = points.get(0);
    let low = from;
    let high = from;
    for (let step = 1; step <= last * STEPS_PER_SPAN; step++) {
      const to = this.pointAtStep(step as f32);
      this.stepsM.push(this.lengthM + max<f32>(from.distanceTo(to), 0.01));
      low = new Vec3(min(low.x, to.x), min(low.y, to.y), min(low.z, to.z));
      high = new Vec3(max(high.x, to.x), max(high.y, to.y), max(high.z, to.z));
      from = to;
    }
    this.bounds.push(low);
    this.bounds.push(high);
  }

  /** A quick test, which passes some points that are further off. */
  mayBeWithin(point: Vec3, reachM: f32): bool {
    const below = this.bounds.get(0).subtract(point);
    const above = point.subtract(this.bounds.get(1));
    return max(greatestOf(below), greatestOf(above)) <= reachM;
  }

  get lengthM(): f32 {
    return this.stepsM[this.stepsM.length - 1];
  }

  /** The step that holds a distance, with the fraction of it that has been covered. */
  stepAt(atM: f64): f32 {
    let low = 0;
    let high = this.stepsM.length - 1;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.stepsM[middle] <= atM) low = middle;
      else high = middle;
    }
    const fraction = ((atM - this.stepsM[low]) as f32) / (this.stepsM[high] - this.stepsM[low]);
    return (low as f32) + clamp(fraction, 0, 1);
  }

  pointAt(atM: f64): Vec3 {
    return this.pointAtStep(this.stepAt(atM));
  }

  /** Towards its end, with a length of 1. */
  headingAt(atM: f64): Vec3 {
    const step = this.stepAt(atM);
    return this.pointAtStep(step + 0.25)
      .subtract(this.pointAtStep(step - 0.25))
      .normalised();
  }

  /** A cubic Hermite curve in each span. */
  pointAtStep(step: f32): Vec3 {
    const spans = step / (STEPS_PER_SPAN as f32);
    const span = min(max(spans as i32, 0), this.points.length - 2);
    const done = spans - (span as f32);
    const left: f32 = 1 - done;
    const from = this.points.get(span);
    const chord = this.points.get(span + 1).subtract(from);
    const reachM = chord.length * done * left;
    return from
      .addScaled(chord, done * done * (3 - 2 * done))
      .addScaled(this.tangents.get(span), reachM * left)
      .addScaled(this.tangents.get(span + 1), -reachM * done);
  }

  /** How far along it comes closest to a point. The chords give a guess, which is then refined. */
  nearestM(point: Vec3): f64 {
    let atM: f64 = 0;
    let bestM: f32 = Infinity;
    let from = this.points.get(0);
    for (let span = 0; span < this.points.length - 1; span++) {
      const to = this.points.get(span + 1);
      const chord = to.subtract(from);
      const done = clamp(point.subtract(from).dot(chord) / chord.lengthSquared, 0, 1);
      const awayM = from.addScaled(chord, done).distanceTo(point);
      from = to;
      if (awayM >= bestM) continue;
      bestM = awayM;
      const startM = this.stepsM[span * STEPS_PER_SPAN];
      atM = startM + done * (this.stepsM[(span + 1) * STEPS_PER_SPAN] - startM);
    }
    atM += point.subtract(this.pointAt(atM)).dot(this.headingAt(atM));
    return min<f64>(max<f64>(atM, 0), this.lengthM);
  }
}
