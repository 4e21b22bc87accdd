// What a driver, or a train in service, must slow down for.
import { Entity } from "modyard/sdk";
import { RailwayRole, Signal } from "../generated";
import { Route } from "../track/route";
import { approachMs, SLOWING_MS2 } from "../track/speed-profile";
import { brakeN } from "./dynamics";
import { Train } from "./train";

const SIGHT_M: f64 = 2000;
const SIGNALS_HEEDED: i32 = 3;
const SHORT_OF_SIGNAL_M: f64 = 3;
const SHORT_OF_BUFFERS_M: f64 = 2;
const SHORT_OF_TRAIN_M: f64 = 10;
/** A station still counts as reached when the train's middle is this far past it. */
const OVERRUN_M: f64 = 2;
/** It plans on this share of its brakes, and keeps the rest for gradients. */
const BRAKE_SHARE: f32 = 0.7;

export class Outlook {
  readonly station: Entity;
  /** From the train's middle. */
  readonly stationM: f64;
  /** These are to where it must stop. */
  readonly buffersM: f64;
  readonly clearM: f64;
  private readonly limitMs: f32;
  private readonly slowingMs2: f32;

  constructor(train: Train) {
    const fromMiddle = new Route(train.middle.moved(-OVERRUN_M), SIGHT_M);
    let station = fromMiddle.next(RailwayRole.Station);
    if (station.entity === train.lastStop && station.distanceM < 2 * OVERRUN_M)
      station = fromMiddle.next(RailwayRole.Station, 2 * OVERRUN_M);
    this.station = station.entity;
    this.stationM = station.distanceM - OVERRUN_M;

    const route = new Route(train.tipAt(1), SIGHT_M);
    const endM = route.lengthM - SHORT_OF_BUFFERS_M;
    const trainM = route.nextCar(train.entities).distanceM - SHORT_OF_TRAIN_M;
    this.buffersM = route.endsAtBuffers ? endM : Infinity;
    this.clearM = min(min(endM, trainM), dangerM(route) - SHORT_OF_SIGNAL_M);

    let limitMs = route.safeMs;
    for (let index = 0; index < train.cars.length; index++) {
      const place = train.cars[index].leading;
      limitMs = min(limitMs, place.track.profile.safeMs(place.atM, place.way));
    }
    this.limitMs = limitMs;
    this.slowingMs2 = min(SLOWING_MS2, (BRAKE_SHARE * brakeN(train)) / train.massKg);
  }

  /** Within the limits, and slow enough to stop in that distance. */
  speedToStopIn(distanceM: f64): f32 {
    return min(this.limitMs, approachMs(0, distanceM, this.slowingMs2));
  }

  /** For the dashboard and the signs in the saloon. */
  display(train: Train): void {
    for (let index = 0; index < train.cars.length; index++) {
      const row = train.cars[index].row;
      row.nextStop = this.station;
      row.nextStopM = this.station.isNone ? 0 : (this.stationM as f32);
      row.safeMs = this.speedToStopIn(this.clearM);
    }
  }
}

/** To the first signal at danger. */
function dangerM(route: Route): f64 {
  let beyondM: f64 = 0;
  for (let seen = 0; seen < SIGNALS_HEEDED; seen++) {
    const signal = route.next(RailwayRole.Signal, beyondM);
    if (signal.entity.isNone || !Signal.of(signal.entity).isClear) return signal.distanceM;
    beyondM = signal.distanceM + 0.01;
  }
  return route.next(RailwayRole.Signal, beyondM).distanceM;
}
