import { Entity, log } from "modyard/sdk";
import { Piece } from "./piece";
import { SpeedProfile } from "./speed-profile";
import { Spline } from "./spline";
import { TrackEnd } from "./track-end";
import { VectorList } from "./vector-list";

const MIN_SPAN_M: f32 = 1;
const MIN_LENGTH_M: f32 = 10;
const MAX_REACH_M: f32 = 50_000;

/** A car, as the track under its middle knows it. */
export class Occupant {
  constructor(
    readonly entity: Entity,
    readonly atM: f64,
    readonly lengthM: f32,
  ) {}
}

export class Track {
  readonly profile: SpeedProfile;
  /** Its start, and then its end. */
  readonly ends: TrackEnd[] = [];
  /** The stations, signals and sections along it, by `RailwayRole`. */
  readonly lineside: Piece[][] = [[], [], [], [], []];
  /** Each system that needs these lists them afresh. */
  readonly occupants: Occupant[] = [];

  private constructor(
    readonly piece: Piece,
    readonly spline: Spline,
  ) {
    this.profile = new SpeedProfile(spline, piece.amount);
    this.ends.push(new TrackEnd(this, -1));
    this.ends.push(new TrackEnd(this, 1));
  }

  /** Null, with the reason in the log, for a path that no train could follow. */
  static lay(piece: Piece): Track | null {
    const points = new VectorList();
    for (let index = 0; index < piece.points.length; index++) {
      const point = piece.points.get(index);
      if (!(point.length <= MAX_REACH_M)) return refuse(piece, "goes over 50 km from the origin");
      if (points.length === 0 || point.distanceTo(points.last) >= MIN_SPAN_M) points.push(point);
    }
    const spline = points.length >= 2 ? new Spline(points) : null;
    if (!spline || spline.lengthM < MIN_LENGTH_M) return refuse(piece, "is under 10 m long");
    return new Track(piece, spline);
  }

  /** Wherever an end of each meets an end of the other. */
  tryJoin(other: Track): void {
    for (let end = 0; end < 2; end++) {
      this.ends[end].tryJoin(other.ends[0]);
      this.ends[end].tryJoin(other.ends[1]);
    }
  }

  /** The end that something going that way comes to. */
  endTowards(way: i32): TrackEnd {
    return this.ends[way > 0 ? 1 : 0];
  }
}

function refuse(piece: Piece, reason: string): Track | null {
  log(
    `The track that is ${piece.entity.toString()} ${reason}, so it is left out. Change its "path".`,
  );
  return null;
}
