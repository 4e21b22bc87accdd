import { Entity, io, physics, Vec3 } from "modyard/sdk";
import { hasWheel } from "../driving/wheels";
import { Car, Sounds, Transform } from "../generated";
import { specOf } from "../specs/spec-cache";
import { WheelSpec } from "../specs/wheel-spec";

/** From a wheel's mount, in its radii. */
const NEAR_RADII: f32 = 2.2;
const NO_WHEELS: WheelSpec[] = [];

function wheelsOf(vehicle: Entity): WheelSpec[] {
  return Car.isOn(vehicle) ? specOf(vehicle, Car.of(vehicle).fingerprint).wheels : NO_WHEELS;
}

/** `wheel` is a position in its `wheels`. */
export function puncture(vehicle: Entity, wheel: i32): void {
  const car = Car.of(vehicle);
  if (wheel < 0 || wheel >= wheelsOf(vehicle).length || hasWheel(car.flatTyres, wheel)) return;
  car.flatTyres |= 1 << wheel;
  // This wakes it if it is parked, so that it sinks onto the rim.
  if (physics.mayPush(vehicle)) physics.push(vehicle, Vec3.DOWN);
  Sounds.burst.play(Transform.of(vehicle).position);
  if (io.firesLeft() > 0) io.output(vehicle, "OnPuncture", `${wheel}`);
}

export function puncturePart(vehicle: Entity, part: i32): void {
  const wheels = wheelsOf(vehicle);
  for (let index = 0; index < wheels.length; index++) {
    if (wheels[index].part.index === part) puncture(vehicle, index);
  }
}

export function punctureNear(vehicle: Entity, point: Vec3): void {
  const wheels = wheelsOf(vehicle);
  for (let index = 0; index < wheels.length; index++) {
    const distanceM = wheels[index].mount.point.distanceTo(point);
    if (distanceM < NEAR_RADII * wheels[index].radiusM) puncture(vehicle, index);
  }
}
