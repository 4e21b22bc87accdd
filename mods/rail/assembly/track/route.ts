// What lies ahead of a place, as the points are set.
import { Entity } from "modyard/sdk";
import { RailwayRole } from "../generated";
import { Place } from "./place";
import { approachMs } from "./speed-profile";

/** It bounds the work of looking ahead, however short the tracks are. */
const MAX_LEGS: i32 = 8;

/** A route's share of one track. */
class Leg {
  constructor(
    readonly from: Place,
    readonly startM: f64,
  ) {}

  /** From the route's start. It is infinite for what lies behind. */
  distanceTo(atM: f64): f64 {
    const aheadM = (atM - this.from.atM) * this.from.way;
    return aheadM < 0 ? Infinity : this.startM + aheadM;
  }
}

/** Something ahead or, at an infinite distance, nothing. */
export class Sighting {
  entity: Entity = Entity.NONE;
  distanceM: f64 = Infinity;
  /** The way that the route runs along the track that it is on. */
  way: i32 = 1;

  keepIfNearer(entity: Entity, distanceM: f64, way: i32): void {
    if (distanceM >= this.distanceM) return;
    this.entity = entity;
    this.distanceM = distanceM;
    this.way = way;
  }
}

export class Route {
  /** As far as it was followed, which is past its range unless the track ends or has many joins. */
  lengthM: f64 = 0;
  endsAtBuffers: bool = false;
  private readonly legs: Leg[] = [];

  constructor(start: Place, rangeM: f64) {
    let from = start;
    while (this.lengthM <= rangeM && this.legs.length < MAX_LEGS) {
      this.legs.push(new Leg(from, this.lengthM));
      this.lengthM += from.remainingM;
      const next = from.track.endTowards(from.way).onward;
      this.endsAtBuffers = !next;
      if (!next) break;
      from = next.entrance;
    }
  }

  /** The first from `beyondM` on. A signal counts only if it is for this direction. */
  next(role: RailwayRole, beyondM: f64 = 0): Sighting {
    const found = new Sighting();
    for (let leg = 0; leg < this.legs.length && found.entity.isNone; leg++) {
      const from = this.legs[leg].from;
      const pieces = from.track.lineside[role];
      for (let index = 0; index < pieces.length; index++) {
        const piece = pieces[index];
        const place = piece.place as Place;
        if (role === RailwayRole.Signal && place.way !== from.way) continue;
        const distanceM = this.legs[leg].distanceTo(place.atM);
        if (distanceM >= beyondM) found.keepIfNearer(piece.entity, distanceM, from.way);
      }
    }
    return found;
  }

  /** Its distance is to the car's near end. */
  nextCar(ignored: Entity[]): Sighting {
    const found = new Sighting();
    for (let leg = 0; leg < this.legs.length && found.entity.isNone; leg++) {
      const from = this.legs[leg].from;
      for (let index = 0; index < from.track.occupants.length; index++) {
        const car = from.track.occupants[index];
        const gapM = this.legs[leg].distanceTo(car.atM) - car.lengthM / 2;
        if (gapM < found.distanceM && !ignored.includes(car.entity))
          found.keepIfNearer(car.entity, gapM, from.way);
      }
    }
    return found;
  }

  /** The speed at its start that is safe for every curve and limit along it. */
  get safeMs(): f32 {
    let safeMs: f32 = Infinity;
    for (let leg = 0; leg < this.legs.length; leg++) {
      const from = this.legs[leg].from;
      const thenMs = from.track.profile.safeMs(from.atM, from.way);
      safeMs = min(safeMs, approachMs(thenMs, this.legs[leg].startM));
    }
    return safeMs;
  }
}
