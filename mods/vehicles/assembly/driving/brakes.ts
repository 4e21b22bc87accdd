import { clamp } from "modyard/sdk";
import { Cars } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { Driver } from "./driver";
import { Wheel } from "./wheel";

/** As shares of the load. */
const ROLLING_RESISTANCE: f32 = 0.012;
const FLAT_RESISTANCE: f32 = 0.09;

export function applyBrakes(wheel: Wheel, car: Cars, spec: CarSpec, driver: Driver): void {
  const fullNm = spec.brakesNm * wheel.spec.brakeShare;
  const resistance = wheel.isFlat ? FLAT_RESISTANCE : ROLLING_RESISTANCE;
  wheel.dragNm = resistance * wheel.loadN * wheel.radiusM;
  wheel.pedalNm = 0;
  if (driver.hasHandbrakeOn && wheel.spec.hasHandbrake) wheel.dragNm += spec.handbrakeNm;
  if (driver.isHolding) wheel.dragNm += fullNm;
  else if (spec.assists.hasAbs && wheel.loadN > 0) wheel.pedalNm = car.brake * fullNm;
  else wheel.dragNm += car.brake * fullNm;
}

/** Anti-lock brakes ask of a tyre only what it can give, and less once it is past its best slip. */
export function brakeTorqueNm(wheel: Wheel): f32 {
  if (wheel.pedalNm === 0) return wheel.dragNm;
  const easing = clamp(1.6 - 0.65 * wheel.slip, 0.3, 1.2);
  return wheel.dragNm + min(wheel.pedalNm, wheel.gripAlongN * wheel.radiusM * easing);
}
