// The road network. It is kept in flat lists, since a city's worth of objects would keep the
// garbage collector busy for more than a tick's fuel.
import { effort } from "../effort";
import { Place } from "./place";

const MAX_ROADS: i32 = 16_384;
const MAX_POINTS: i32 = 262_144;
/** A place farther than this from every road cannot be driven to. */
const MAX_WALK_M: f32 = 100;
const MAX_STRETCHES_TRIED: i32 = 4096;
const STRETCH_FUEL: i32 = 200;
export const NO_EXIT: i32 = -1;

/** A point on a road's centre line. */
export class Spot {
  constructor(
    readonly road: i32,
    readonly alongM: f32,
  ) {}
}

export class Roads {
  /** By road. A junction is known by its position in the registry. */
  readonly from: i32[] = [];
  readonly to: i32[] = [];
  readonly isOneWay: bool[] = [];
  readonly lengthM: f32[] = [];
  /** An exit is twice a road's number, plus one if it runs the road backwards. Each junction's form a chain. */
  readonly firstExit: Int32Array;
  readonly nextExit: i32[] = [];
  /** By road, with one more for the end of the last. */
  private readonly firstPoint: i32[] = [0];
  /** By point. */
  private readonly x: f32[] = [];
  private readonly y: f32[] = [];
  private readonly z: f32[] = [];
  private readonly alongM: f32[] = [];

  constructor(registrySize: i32) {
    this.firstExit = new Int32Array(registrySize).fill(NO_EXIT);
  }

  /** `path` is its points' coordinates, end to end. */
  add(from: i32, to: i32, path: Float32Array, isOneWay: bool): void {
    const road = this.from.length;
    const isFull = road === MAX_ROADS || this.x.length + path.length / 3 > MAX_POINTS;
    if (isFull || path.length < 6) return;
    let lengthM: f32 = 0;
    for (let lane = 0; lane < path.length; lane += 3) {
      if (lane > 0) {
        const eastM = path[lane] - path[lane - 3];
        const southM = path[lane + 2] - path[lane - 1];
        lengthM += sqrt(eastM * eastM + southM * southM);
      }
      this.x.push(path[lane]);
      this.y.push(path[lane + 1]);
      this.z.push(path[lane + 2]);
      this.alongM.push(lengthM);
    }
    this.firstPoint.push(this.x.length);
    this.from.push(from);
    this.to.push(to);
    this.isOneWay.push(isOneWay);
    this.lengthM.push(lengthM);
    this.addExit(from, true);
    this.addExit(to, !isOneWay);
  }

  spotNearest(place: Place): Spot | null {
    let nearest: Spot | null = null;
    let nearestM = MAX_WALK_M;
    let tried = 0;
    for (let road = 0; road < this.from.length && tried < MAX_STRETCHES_TRIED; road++) {
      const first = unchecked(this.firstPoint[road]);
      const toStartM = place.distanceTo(unchecked(this.x[first]), unchecked(this.z[first]));
      if (toStartM - unchecked(this.lengthM[road]) > nearestM) continue;
      for (let point = first; point + 1 < this.firstPoint[road + 1]; point++, tried++) {
        const share = this.shareNearest(point, place);
        const awayM = place.distanceTo(lerp(this.x, point, share), lerp(this.z, point, share));
        if (awayM >= nearestM) continue;
        nearestM = awayM;
        nearest = new Spot(road, lerp(this.alongM, point, share));
      }
    }
    effort.spend(50 * this.from.length + STRETCH_FUEL * tried);
    return nearest;
  }

  placeOn(road: i32, alongM: f32, isBackwards: bool): Place {
    let point = this.firstPoint[road];
    const lastStretch = this.firstPoint[road + 1] - 2;
    while (point < lastStretch && this.alongM[point + 1] <= alongM) point++;
    effort.spend(50 * (point - this.firstPoint[road]));
    const stretchM = stepOf(this.alongM, point);
    const share = stretchM > 0 ? (alongM - this.alongM[point]) / stretchM : 0;
    const way: f32 = isBackwards ? -1 : 1;
    const yawRad = Mathf.atan2(-way * stepOf(this.x, point), -way * stepOf(this.z, point));
    const x = lerp(this.x, point, share);
    return new Place(x, lerp(this.y, point, share), lerp(this.z, point, share), yawRad);
  }

  private addExit(junction: i32, isOpen: bool): void {
    const exit = this.nextExit.length;
    this.nextExit.push(this.firstExit[junction]);
    if (isOpen) this.firstExit[junction] = exit;
  }

  /** How far from one point to the next the place is nearest, from 0 to 1. */
  private shareNearest(point: i32, place: Place): f32 {
    const eastM = stepOf(this.x, point);
    const southM = stepOf(this.z, point);
    const along = (place.x - this.x[point]) * eastM + (place.z - this.z[point]) * southM;
    return along > 0 ? min<f32>(1, along / (eastM * eastM + southM * southM)) : 0;
  }
}

function stepOf(values: f32[], point: i32): f32 {
  return unchecked(values[point + 1] - values[point]);
}

function lerp(values: f32[], point: i32, share: f32): f32 {
  return unchecked(values[point]) + share * stepOf(values, point);
}
