// A two-wheeler's rider: they lean it as far as its turn needs, and hold it up when it stops.
import { limit } from "modyard/sdk";
import { Cars } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { GRAVITY_MS2 } from "../units";
import { Chassis } from "./chassis";
import { Driver } from "./driver";

const MOST_LEAN_RAD: f32 = 0.6;
/** How quickly the lean follows, and how fast it may change. */
const EAGERNESS: f32 = 7;
const FASTEST_RADS: f32 = 2.5;
/** An empty one stands, as if on its stand, unless it has been knocked past this. */
const TOPPLED_RAD: f32 = 0.7;

/** The steering that would need all the lean there is. */
export function mostSteerRad(spec: CarSpec, speedMs: f32): f32 {
  const sidewaysMs2 = GRAVITY_MS2 * Mathf.tan(MOST_LEAN_RAD);
  return (sidewaysMs2 * spec.wheelbaseM) / max<f32>(speedMs * speedMs, 1);
}

export function isFallen(car: Cars, chassis: Chassis, driver: Driver): bool {
  return car.unbalancedS > 0 || (!driver.isPresent && abs(chassis.leanRad) > TOPPLED_RAD);
}

export function balance(car: Cars, spec: CarSpec, chassis: Chassis, driver: Driver, dt: f32): void {
  car.unbalancedS = max<f32>(car.unbalancedS - dt, 0);
  if (isFallen(car, chassis, driver)) {
    // After a square blow it would stand there, perfectly balanced.
    if (abs(chassis.leanRad) < TOPPLED_RAD)
      chassis.rollRads = copysign(FASTEST_RADS, chassis.leanRad);
    return;
  }
  const speedMs = chassis.forwardMs;
  const sidewaysMs2 = (speedMs * speedMs * car.steerRad) / spec.wheelbaseM;
  const wantedRad = limit(Mathf.atan(sidewaysMs2 / GRAVITY_MS2), MOST_LEAN_RAD);
  chassis.rollRads = limit(EAGERNESS * (wantedRad - chassis.leanRad), FASTEST_RADS);
}
