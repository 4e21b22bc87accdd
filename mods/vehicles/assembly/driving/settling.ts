import { Entity } from "modyard/sdk";
import { Buoyancy, Cars } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { Driver } from "./driver";
import { Wheels } from "./wheels";

/** A vehicle that has been still for this long is put to sleep. */
export const SETTLED_S: f32 = 0.4;
const STILL_MS: f32 = 0.09;
const STILL_RADS: f32 = 0.02;

export function hasSettled(
  car: Cars,
  spec: CarSpec,
  driver: Driver,
  wheels: Wheels,
  dt: f32,
): bool {
  let isStill = car.velocity.length < STILL_MS && car.angularVelocity.length < STILL_RADS;
  car.standsOn = Entity.NONE;
  for (let index = 0; index < wheels.count; index++) {
    const wheel = wheels.at(index);
    if (!wheel.floor.isNone) car.standsOn = wheel.floor;
    if (wheel.isFloorMoving) isStill = false;
  }
  if (isStill && wheels.grounded === 0 && isAfloat(car)) isStill = false;
  const isRighting =
    wheels.grounded === 0 && (spec.leans ? driver.isPresent : driver.steering !== 0);
  const isAtRest = isStill && driver.throttle === 0 && !isRighting;
  car.stillS = isAtRest ? min(car.stillS + dt, SETTLED_S) : 0;
  return car.stillS >= SETTLED_S;
}

function isAfloat(car: Cars): bool {
  const submerged = Buoyancy.of(car.entity).submerged;
  return submerged > 0 && submerged < 1;
}
