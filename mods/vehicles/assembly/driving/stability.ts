// The assists that act on the body itself.
import { limit } from "modyard/sdk";
import { Cars } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { GRAVITY_MS2 } from "../units";
import { Chassis } from "./chassis";
import { Driver } from "./driver";
import { Wheels } from "./wheels";

/** The rollover guard leaves this much lean alone. */
const FREE_LEAN_RAD: f32 = 0.3;
const GUARD_SPRING: f32 = 60;
const GUARD_DAMPING: f32 = 8;
const OVERTURNED_RAD: f32 = 1.2;
/** An overturned vehicle can be rocked back by steering, once it is this slow. */
const RIGHTING_BELOW_MS: f32 = 3;
const RIGHTING_RADS: f32 = 2.5;

/** Damps only the spin that the steering did not ask for, so a tidy corner loses nothing. */
export function steadyYaw(
  car: Cars,
  spec: CarSpec,
  chassis: Chassis,
  driver: Driver,
  dt: f32,
): void {
  chassis.yawRads = limit(chassis.yawRads, spec.assists.yawCapRads);
  if (driver.hasHandbrakeOn) return;
  const steeredRads = (chassis.forwardMs * car.steerRad) / spec.wheelbaseM;
  const askedRads = limit(steeredRads, GRAVITY_MS2 / max<f32>(abs(chassis.forwardMs), 1));
  const isTurningAsAsked = askedRads * chassis.yawRads > 0;
  const allowedRads: f32 = isTurningAsAsked ? limit(chassis.yawRads, abs(askedRads)) : 0;
  chassis.yawRads -= (chassis.yawRads - allowedRads) * spec.assists.yawDamp * dt;
}

export function guardRoll(chassis: Chassis, wheels: Wheels, driver: Driver, dt: f32): void {
  if (wheels.grounded === wheels.count) return;
  const leanRad = chassis.leanRad;
  const excessRad = leanRad - limit(leanRad, FREE_LEAN_RAD);
  if (abs(leanRad) < OVERTURNED_RAD) {
    if (excessRad === 0 || !driver.isPresent) return;
    chassis.rollRads -= (GUARD_SPRING * excessRad + GUARD_DAMPING * chassis.rollRads) * dt;
  } else if (driver.steering !== 0 && chassis.velocity.length < RIGHTING_BELOW_MS) {
    chassis.rollRads = -Mathf.sign(leanRad) * RIGHTING_RADS;
  }
}
