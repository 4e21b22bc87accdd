import { bodies, physics, Rays } from "modyard/sdk";
import { Cars } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { specOf } from "../specs/spec-cache";
import { applyBrakes, brakeTorqueNm } from "./brakes";
import { Chassis } from "./chassis";
import { Driver } from "./driver";
import { Drivetrain } from "./drivetrain";
import { changeGear } from "./gearbox";
import { balance, isFallen } from "./lean";
import { hasSettled } from "./settling";
import { guardRoll, steadyYaw } from "./stability";
import { turnWheel } from "./steering";
import { Surfaces } from "./surfaces";
import { aimRays, bearWeight, touchDown } from "./suspension";
import { findGrip, readSlip, roll } from "./tyre";
import { Wheels } from "./wheels";

const AIR_KGM3: f32 = 1.2;

// Working space, filled afresh for each vehicle, so that driving makes no garbage.
const chassis = new Chassis();
const wheels = new Wheels();
const driver = new Driver();
const drivetrain = new Drivetrain();
const surfaces = new Surfaces();
const specs: CarSpec[] = [];

export function drive(cars: Cars, dt: f32): void {
  if (cars.length === 0) return;
  const rays = feelForGround(cars);
  let firstRay = 0;
  for (let row = 0; cars.next(); row++) {
    const spec = specs[row];
    if (spec.wheels.length > 0 && cars.massKg > 0) driveOne(cars, spec, rays, firstRay, dt);
    firstRay += spec.wheels.length;
  }
}

/** Every wheel's ray goes to the host in one batch. */
function feelForGround(cars: Cars): Rays {
  let count = 0;
  specs.length = 0;
  while (cars.next()) {
    const spec = specOf(cars.entity, cars.fingerprint);
    cars.isNewBuild = false;
    specs.push(spec);
    count += spec.wheels.length;
  }
  const rays = physics.rays(count);
  surfaces.begin(count);
  for (let row = 0; cars.next(); row++) aimRays(cars, specs[row], rays, surfaces);
  rays.cast();
  surfaces.sample();
  return rays;
}

function driveOne(car: Cars, spec: CarSpec, rays: Rays, firstRay: i32, dt: f32): void {
  const rotation = car.rotation;
  const toLocal = rotation.inverse();
  chassis.load(car, toLocal, dt);
  wheels.load(car, spec);
  driver.read(car, spec, chassis.forwardMs, dt);
  // A rider holds the lean, whatever the tyres do.
  if (spec.leans && !isFallen(car, chassis, driver)) chassis.rollEase = 0;
  turnWheel(car, spec, chassis, driver, dt);
  for (let index = 0; index < wheels.count; index++) {
    const wheel = wheels.at(index);
    const ground = rays.get(firstRay + index);
    touchDown(wheel, ground, car, spec, chassis, toLocal);
    wheel.friction = surfaces.frictionUnder(firstRay + index, ground);
  }
  bearWeight(wheels, chassis, dt);
  changeGear(car, spec, driver, chassis.forwardMs / spec.wheels[0].radiusM, dt);
  turnWheels(car, spec, dt);
  keepSteady(car, spec, dt);
  wheels.store(car, dt);
  if (hasSettled(car, spec, driver, wheels, dt)) bodies.rest(car.entity);
  else chassis.handOver(car, rotation, dt);
}

function turnWheels(car: Cars, spec: CarSpec, dt: f32): void {
  const h = dt / (spec.substeps as f32);
  const shareKg = chassis.massKg / (wheels.count as f32);
  for (let index = 0; index < wheels.count; index++) {
    const wheel = wheels.at(index);
    findGrip(wheel, shareKg, wheel.spec.hasHandbrake ? car.rearGrip : 1);
    applyBrakes(wheel, car, spec, driver);
  }
  drivetrain.begin(car, spec, wheels, chassis.forwardMs);

  for (let substep = 0; substep < spec.substeps; substep++) {
    chassis.fall(h);
    for (let index = 0; index < wheels.count; index++) {
      const wheel = wheels.at(index);
      if (wheel.isGrounded) wheel.normal.push(chassis, wheel.loadN * h);
    }
    for (let index = 0; index < wheels.count; index++) {
      const wheel = wheels.at(index);
      readSlip(wheel, chassis, spec.blendBelowMs, h);
      wheel.brakeNms = brakeTorqueNm(wheel) * h;
    }
    drivetrain.turn(car, spec, wheels, h);
    for (let index = 0; index < wheels.count; index++) roll(wheels.at(index), chassis, h);
  }
}

function keepSteady(car: Cars, spec: CarSpec, dt: f32): void {
  const dragNspm: f32 = 0.5 * AIR_KGM3 * spec.dragM2 * chassis.velocity.length;
  chassis.slow(min<f32>(dragNspm * chassis.inverseMass * dt, 1));
  if (wheels.grounded > 0) steadyYaw(car, spec, chassis, driver, dt);
  if (spec.leans) balance(car, spec, chassis, driver, dt);
  else if (spec.assists.hasRolloverGuard) guardRoll(chassis, wheels, driver, dt);
}
