import { bodies, Floats, limit } from "modyard/sdk";
import { Cars } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { Wheel } from "./wheel";

/** A flat tyre's radius, as a share of a sound one's. */
const FLAT_RADIUS: f32 = 0.82;
/** A step of this many radii bursts a tyre at this speed. */
const KERB_RADII: f32 = 0.35;
const KERB_MS: f32 = 30;
export const MAX_WHEELS: i32 = 16;
const FULL_TURN_RAD: f32 = 2 * Mathf.PI;
const FASTEST_RADS: f32 = 2000;

const pool = new StaticArray<Wheel>(MAX_WHEELS);
let pooled = 0;

export function hasWheel(mask: i32, wheel: i32): bool {
  return (mask & (1 << wheel)) !== 0;
}

function hasHitKerb(wheel: Wheel, riseM: f32): bool {
  return riseM > KERB_RADII * wheel.radiusM && abs(wheel.groundMs) > KERB_MS;
}

function findLostWheels(car: Cars, spec: CarSpec): void {
  const loose = bodies.looseParts(car.entity);
  car.knownMassKg = car.massKg;
  car.stillS = 0;
  car.lostWheels = 0;
  for (let index = 0; index < spec.wheels.length; index++) {
    if (loose.includes(spec.wheels[index].part.index)) car.lostWheels |= 1 << index;
  }
}

/** The wheels of the vehicle that is being worked on. They are used again for the next. */
@unmanaged
export class Wheels {
  count: i32 = 0;
  grounded: i32 = 0;

  @inline at(index: i32): Wheel {
    return unchecked(pool[index]);
  }

  load(car: Cars, spec: CarSpec): void {
    if (car.massKg !== car.knownMassKg) findLostWheels(car, spec);
    const spins = car.spinsRads;
    this.count = spec.wheels.length;
    for (let index = 0; index < this.count; index++) {
      if (index === pooled) pool[pooled++] = new Wheel(spec.wheels[index]);
      const wheel = this.at(index);
      wheel.spec = unchecked(spec.wheels[index]);
      wheel.isLost = hasWheel(car.lostWheels, index);
      wheel.driveShare = wheel.isLost ? 0 : wheel.spec.driveShare;
      wheel.driveNms = 0;
      wheel.inertiaKgM2 = wheel.spec.inertiaKgM2;
      wheel.isFlat = hasWheel(car.flatTyres, index);
      wheel.radiusM = wheel.spec.radiusM * (wheel.isFlat ? FLAT_RADIUS : 1);
      wheel.spinRads = spins.get(index);
    }
  }

  store(car: Cars, dt: f32): void {
    const spins = Floats.zeros(MAX_WHEELS);
    const drops = car.dropsM;
    const turns = car.turnsRad;
    car.skid = 0;
    for (let index = 0; index < this.count; index++) {
      const wheel = this.at(index);
      if (wheel.isLost) continue;
      const spinRads = limit(wheel.spinRads, FASTEST_RADS);
      spins.set(index, spinRads);
      const turnRad = turns.get(index) + spinRads * dt;
      turns.set(index, turnRad - FULL_TURN_RAD * nearest(turnRad / FULL_TURN_RAD));
      const dropM = wheel.spec.restM - wheel.compressionM;
      if (hasHitKerb(wheel, drops.get(index) - dropM)) car.kerbedWheel = index;
      drops.set(index, dropM);
      if (wheel.loadN > 0) car.skid = max(car.skid, wheel.slip);
    }
    car.spinsRads = spins;
    car.dropsM = drops;
    car.turnsRad = turns;
  }
}
