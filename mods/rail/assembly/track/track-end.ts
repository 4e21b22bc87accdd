import { Entity, Vec3 } from "modyard/sdk";
import { Points } from "../generated";
import { Place } from "./place";
import { JOINING_M } from "./spline";
import { Track } from "./track";
import { VectorList } from "./vector-list";

/** The cosine of the sharpest kink at a join, which is 15°. */
const ALIGNED: f32 = 0.966;
/** Two branches are told apart by where they have got to after this far. */
const DIVERGED_M: f64 = 30;

export class TrackEnd {
  /** None at buffers, one at a plain join, and the left and then the right at a fork. */
  readonly exits: TrackEnd[] = [];
  /** What works the fork. Without them, trains go left. */
  points: Entity = Entity.NONE;
  /** Where it is, and the way into the track. Every new end is compared with these. */
  private readonly pose: VectorList = new VectorList();

  /** `way` leads out of the track: -1 at its start, and 1 at its end. */
  constructor(
    readonly track: Track,
    readonly way: i32,
  ) {
    this.pose.push(this.entrance.position);
    this.pose.push(this.entrance.heading);
  }

  get atM(): f64 {
    return this.way > 0 ? this.track.spline.lengthM : 0;
  }

  get position(): Vec3 {
    return this.pose.get(0);
  }

  get isFork(): bool {
    return this.exits.length === 2;
  }

  /** The end that a train leaving by this one enters, as the points lie. */
  get onward(): TrackEnd | null {
    if (this.exits.length === 0) return null;
    return this.exits[this.isFork && Points.of(this.points).isRight ? 1 : 0];
  }

  /** Here, heading into the track. */
  get entrance(): Place {
    return new Place(this.track, this.atM, -this.way);
  }

  /** Joins the two, if they meet in line and each has room for another exit. */
  tryJoin(other: TrackEnd): void {
    if (this.isFork || other.isFork) return;
    if (this.position.distanceTo(other.position) > JOINING_M) return;
    if (this.pose.get(1).dot(other.pose.get(1)) > -ALIGNED) return;
    this.addExit(other);
    other.addExit(this);
  }

  part(): void {
    while (this.exits.length > 0) {
      const others = this.exits.pop().exits;
      others.splice(others.indexOf(this), 1);
    }
  }

  private addExit(exit: TrackEnd): void {
    this.exits.push(exit);
    if (this.isFork && this.rightwardM(exit) < this.rightwardM(this.exits[0])) this.exits.reverse();
  }

  private rightwardM(exit: TrackEnd): f32 {
    const further = exit.track.spline.pointAt(exit.atM - exit.way * DIVERGED_M);
    return -this.entrance.rightwardM(further);
  }
}
