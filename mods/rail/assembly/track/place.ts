import { Vec3 } from "modyard/sdk";
import { Track } from "./track";

/** A point on a track, and a direction along it. */
export class Place {
  /** `way` is 1 towards the track's end, and -1 towards its start. */
  constructor(
    readonly track: Track,
    readonly atM: f64,
    readonly way: i32,
  ) {}

  get position(): Vec3 {
    return this.track.spline.pointAt(this.atM);
  }

  get heading(): Vec3 {
    return this.track.spline.headingAt(this.atM).scale(this.way as f32);
  }

  /** To the end of this track. */
  get remainingM(): f64 {
    return abs(this.track.endTowards(this.way).atM - this.atM);
  }

  /** Negative for a point on the left. */
  rightwardM(point: Vec3): f32 {
    return point.subtract(this.position).dot(this.heading.cross(Vec3.UP));
  }

  /** The same point: facing as it does for 1, and the other way for -1. */
  turned(sign: i32): Place {
    return sign > 0 ? this : new Place(this.track, this.atM, -this.way);
  }

  /** That far ahead or behind, over joins and as the points lie, but never past buffers. */
  moved(distanceM: f64): Place {
    if (distanceM < 0) return this.turned(-1).moved(-distanceM).turned(-1);
    const remainingM = this.remainingM;
    const next = distanceM > remainingM ? this.track.endTowards(this.way).onward : null;
    if (next) return next.entrance.moved(distanceM - remainingM);
    return new Place(this.track, this.atM + this.way * min(distanceM, remainingM), this.way);
  }
}
