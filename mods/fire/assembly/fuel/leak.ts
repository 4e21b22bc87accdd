// A holed tank spills a puddle each time that this runs, out of what its vehicle has to burn.
import { lastRowOfOwner, physics, Quota, random, Vec3, world } from "modyard/sdk";
import { Classes, Decals, Puddle, Puddles, Tanks, TanksRow } from "../generated";
import { Fuel, Fuels, PUDDLE_KG } from "./fuel";

/** The share of a vehicle's fuel that is in its tank. It is the first to go. */
const IN_TANK: f32 = 0.2;
const EVAPORATES_S: f32 = 600;
const HIGHEST_FALL_M: f32 = 4;
const SCATTER_M: f32 = 0.7;
/** For each mod's vehicles. */
const TANKS_PER_OWNER: i32 = 64;
const PUDDLES_PER_OWNER: i32 = 24;

export function leak(tanks: Tanks, puddles: Puddles, dt: f32): void {
  const lying = new Quota(PUDDLES_PER_OWNER);
  while (puddles.next()) {
    puddles.ageS += dt;
    const isGone = puddles.fuelLeft === 0 || puddles.ageS > EVAPORATES_S;
    // One whose vehicle has gone would count against nobody.
    if (!puddles.isAlight && (isGone || !puddles.source.exists)) puddles.entity.despawn();
    else lying.take(puddles.source);
  }

  const looks = new Quota(TANKS_PER_OWNER);
  const fuels = new Fuels();
  for (let row = 0; row < tanks.length; row++) {
    const tank = tanks.at(row);
    if (!tank.tankHoled) continue;
    if (!looks.take(tank.entity)) {
      row = lastRowOfOwner(tanks, row);
      continue;
    }
    const fuel = fuels.of(tank.entity);
    if (!fuel || !fuel.hasTank || (tank.fuelLeft - (1 - IN_TANK)) * fuel.kg < PUDDLE_KG) continue;
    if (world.spawnsLeft() > 0 && lying.take(tank.entity)) spill(tank, fuel);
  }
}

function spill(tank: TanksRow, fuel: Fuel): void {
  tank.fuelLeft -= PUDDLE_KG / fuel.kg;
  const outline = fuel.outline;
  const tail = outline.first.addScaled(outline.stride, (outline.sections as f32) - 0.5);
  const scatter = new Vec3(random.between(-1, 1), 0, random.between(-1, 1)).scale(SCATTER_M);
  const hole = tank.position.add(tank.rotation.rotate(tail.addScaled(Vec3.UP, 0.3))).add(scatter);
  const ground = physics.ray(hole, Vec3.DOWN, HIGHEST_FALL_M, tank.entity);
  const point = ground.point;
  if (!ground.hit || max(abs(point.x), max(abs(point.y), abs(point.z))) >= 100_000) return;
  Puddle.of(Classes.puddle.spawn(point)).source = tank.entity;
  Decals.petrol.leave(point, ground.normal);
}
