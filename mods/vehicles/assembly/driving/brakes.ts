import { Cars } from "../generated";
import { clamp } from "../maths";
import { CarSpec } from "../specs/car-spec";
import { Driver } from "./driver";
import { Wheel } from "./wheel";

/** As shares of the load. */
const ROLLING_RESISTANCE: f32 = 0.012;
const FLAT_RESISTANCE: f32 = 0.09;

/** Anti-lock brakes ask of a tyre only what it can give, and less once it is past its best slip. */
function antiLockNm(wheel: Wheel): f32 {
  const easing = clamp(1.6 - 0.65 * wheel.slip, 0.3, 1.2);
  return wheel.gripAlongN * wheel.radiusM * easing;
}

/** All that resists the wheel's turning. */
export function brakeTorqueNm(wheel: Wheel, car: Cars, spec: CarSpec, driver: Driver): f32 {
  const pedal: f32 = driver.isHolding ? 1 : car.brake;
  let torqueNm = pedal * spec.brakesNm * wheel.spec.brakeShare;
  const mayEase = torqueNm > 0 && wheel.loadN > 0 && !driver.isHolding;
  if (mayEase && spec.assists.hasAbs) torqueNm = min(torqueNm, antiLockNm(wheel));
  if (driver.hasHandbrakeOn && wheel.spec.hasHandbrake) torqueNm += spec.handbrakeNm;
  const resistance = wheel.isFlat ? FLAT_RESISTANCE : ROLLING_RESISTANCE;
  return torqueNm + resistance * wheel.loadN * wheel.radiusM;
}
