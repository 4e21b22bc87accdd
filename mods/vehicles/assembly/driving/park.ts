// Only a vehicle that has `running` is simulated. One that stands empty loses it, and sleeps.
import { bodies, Controls, Entity, physics, Vec3, VehicleBuild, world } from "modyard/sdk";
import { Arrivals, Car, Dynamics, Parked, Running, Stopping } from "../generated";
import { SETTLED_S } from "./settling";

/** Each of these may be a new build, whose spec has to be read. */
const ARRIVALS_PER_TICK: i32 = 4;
const REFITS_PER_TICK: i32 = 2;
/** A parked vehicle is looked over once in this many ticks. */
const GLANCE_TICKS: u32 = 8;
const REFIT_TICKS: u32 = 64;

let refitsLeft = 0;

export function park(arrivals: Arrivals, parked: Parked, running: Stopping): void {
  const tick = world.tick();
  refitsLeft = REFITS_PER_TICK;
  admit(arrivals);
  while (parked.next()) {
    // Anything that wakes its body lets it start to fall.
    const isWoken = parked.velocityX !== 0 || parked.velocityY !== 0 || parked.velocityZ !== 0;
    const isDue = (parked.entity.id + tick) % GLANCE_TICKS === 0;
    if (isWoken || (isDue && isDisturbed(parked))) start(parked.entity);
  }
  while (running.next()) {
    const car = running.entity;
    if (running.stillS >= SETTLED_S && !hasDriver(car)) Running.removeFrom(car);
    else if ((car.id + tick) % REFIT_TICKS === 0) refit(car);
  }
}

/** The oldest first, so that no mod can keep another's waiting. The rest are held where they are. */
function admit(arrivals: Arrivals): void {
  if (arrivals.length === 0) return;
  const ids: u32[] = [];
  while (arrivals.next()) if (isDrivable(arrivals)) ids.push(arrivals.entity.id);
  if (ids.length === 0) return;
  const lastId = ids.sort()[min(ids.length, ARRIVALS_PER_TICK) - 1];
  while (arrivals.next()) {
    if (!isDrivable(arrivals)) continue;
    if (arrivals.entity.id <= lastId) {
      noteBuild(Car.addTo(arrivals.entity), new VehicleBuild(arrivals.entity).fingerprint);
      Running.addTo(arrivals.entity);
    } else if (arrivals.velocityY !== 0) bodies.rest(arrivals.entity);
  }
}

/** Its mod may have more bodies than it is allowed, or the world may have another mod drive it. */
function isDrivable(car: Arrivals): bool {
  return car.massKg > 0 && physics.mayPush(car.entity);
}

function start(car: Entity): void {
  Running.addTo(car);
  refit(car);
}

/** An overlay can change a placed vehicle's build at any time. One that must wait is seen to later. */
function refit(entity: Entity): void {
  if (refitsLeft === 0) return;
  const car = Car.of(entity);
  const fingerprint = new VehicleBuild(entity).fingerprint;
  if (fingerprint === car.fingerprint) return;
  noteBuild(car, fingerprint);
  refitsLeft--;
}

function noteBuild(car: Car, fingerprint: i32): void {
  car.fingerprint = fingerprint;
  car.isNewBuild = true;
}

function hasDriver(car: Entity): bool {
  return !Controls.of(car).player.isNone;
}

function isDisturbed(car: Parked): bool {
  if (car.massKg !== car.knownMassKg || hasDriver(car.entity)) return true;
  const floor = car.standsOn;
  return !floor.isNone && (!floor.exists || !Dynamics.of(floor).velocity.equals(Vec3.ZERO));
}
