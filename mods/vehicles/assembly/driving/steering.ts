import { approach, limit, ramp } from "modyard/sdk";
import { Cars } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { WheelSpec } from "../specs/wheel-spec";
import { Chassis } from "./chassis";
import { Driver } from "./driver";
import { mostSteerRad } from "./lean";

/** The tail slips this much in any hard corner. */
const TIDY_SLIP_RAD: f32 = 0.08;

/**
 * When the tail steps out, the front wheels swing round to follow the vehicle's path, as their caster
 * makes real ones do. So a slide can be caught with keys, which cannot feed in opposite lock.
 */
function casterRad(car: Cars, spec: CarSpec, chassis: Chassis): f32 {
  if (spec.leans || chassis.forwardMs <= 0) return 0;
  const tailMs = chassis.velocityX + chassis.yawRads * (spec.rearZ - car.centreOfMassZ);
  if (abs(tailMs) < TIDY_SLIP_RAD * chassis.forwardMs) return 0;
  const slipRad = Mathf.atan2(-tailMs, chassis.forwardMs);
  return (slipRad - limit(slipRad, TIDY_SLIP_RAD)) * ramp(chassis.velocity.length, 1, 4);
}

/** Someone who pulls the handbrake means to spin, so they get all the lock and no help. */
export function turnWheel(
  car: Cars,
  spec: CarSpec,
  chassis: Chassis,
  driver: Driver,
  dt: f32,
): void {
  if (spec.lockRad === 0) return;
  const assists = spec.assists;
  const speedMs = abs(chassis.forwardMs);
  let lockRad = spec.lockRad;
  if (!driver.hasHandbrakeOn) lockRad /= 1 + speedMs * assists.steerSpeedLock;
  if (spec.leans) lockRad = min(lockRad, mostSteerRad(spec, speedMs));
  const caster: f32 = driver.hasHandbrakeOn ? 0 : casterRad(car, spec, chassis);
  const wantedRad = limit(driver.steering * lockRad + caster, spec.lockRad);
  const isReturning = caster !== 0 || (wantedRad - car.steerRad) * car.steerRad < 0;
  // The rate shrinks with the lock, so that a tap of a key is a nudge at any speed.
  const turningRads = assists.steerRateRads * sqrt(lockRad / spec.lockRad);
  const rateRads = isReturning ? assists.steerReturnRads : turningRads;
  car.steerRad = approach(car.steerRad, wantedRad, rateRads * dt);
}

/**
 * To the left. The wheel on the inside of a turn is turned further, so that all of them roll round
 * one centre (Ackermann's geometry, to first order).
 */
export function wheelAngleRad(car: CarSpec, wheel: WheelSpec, steerRad: f32): f32 {
  if (wheel.lockRad === 0) return 0;
  const angleRad = (steerRad * wheel.lockRad) / car.lockRad;
  return angleRad * (1 - limit((angleRad * wheel.mount.x) / car.wheelbaseM, 0.25));
}
