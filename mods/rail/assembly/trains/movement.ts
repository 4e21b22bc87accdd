// Moves a train along the track, and finds what it runs into.
import { announceAs } from "../announce";
import { RailwayRole, Signal } from "../generated";
import { Route, Sighting } from "../track/route";
import { Carriage } from "./carriage";
import { couple } from "./coupling";
import { derail } from "./derailment";
import { Fleet } from "./fleet";
import { Train } from "./train";

/** Far enough to find the middle of the longest car. */
const LOOKOUT_M: f64 = 35;
/** Meeting buffers or another train any faster than this derails it. */
const GENTLE_MS: f32 = 3;
/** Sideways acceleration that lifts the inner wheels. */
const OVERTURNING_MS2: f32 = 4.5;

export function travel(train: Train, fleet: Fleet, dt: f32): void {
  const end = train.speedMs > 0 ? 1 : -1;
  const speedMs = abs(train.speedMs);
  const route = new Route(train.tipAt(end), LOOKOUT_M);
  const ahead = route.nextCar(train.entities);
  const roomM = min(ahead.distanceM, route.lengthM);
  const distanceM = max<f64>(min<f64>(speedMs * dt, roomM), 0);

  passSignal(route.next(RailwayRole.Signal), distanceM);
  for (let index = 0; index < train.cars.length; index++) {
    const car = train.cars[index];
    if (distanceM > 0) car.advance(distanceM * end);
    const curvature = car.leading.track.profile.curvatureAt(car.row.atM);
    if (speedMs * speedMs * curvature > OVERTURNING_MS2) derail(train);
  }
  if (speedMs * dt < roomM) return;
  if (ahead.distanceM < route.lengthM) meet(train, end, ahead, fleet);
  else if (speedMs > GENTLE_MS) derail(train);
  else train.speedMs = 0;
}

function passSignal(signal: Sighting, distanceM: f64): void {
  if (signal.distanceM >= distanceM) return;
  announceAs("signal", signal.entity, "OnPassed");
  if (!Signal.of(signal.entity).isClear) announceAs("signal", signal.entity, "OnPassedAtDanger");
}

function meet(train: Train, end: i32, ahead: Sighting, fleet: Fleet): void {
  const car = fleet.carOf(ahead.entity) as Carriage;
  const other = car.train as Train;
  const along = (car.leading.way * ahead.way) as f32;
  const ownMs = abs(train.speedMs);
  const otherMs = other.speedMs * along;
  if (ownMs - otherMs > GENTLE_MS) {
    derail(train);
    derail(other);
    return;
  }
  const sharedMs = (ownMs * train.massKg + otherMs * other.massKg) / (train.massKg + other.massKg);
  const isCoupled = !train.isInService && !other.isInService && couple(train, end, ahead, fleet);
  train.speedMs = (end as f32) * (isCoupled ? sharedMs : max<f32>(min(ownMs, otherMs), 0));
  if (isCoupled) other.speedMs = sharedMs * along;
}
