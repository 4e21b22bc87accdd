import { damage, io, physics, Vec3, world } from "modyard/sdk";
import { Fuels } from "../fuel/fuel";
import {
  Blaze,
  Blazes,
  Decals,
  Explosive,
  Fields,
  Health,
  OnExtinguish,
  OnIgnite,
} from "../generated";
import { WARM_K } from "../kindling/find-warm";
import { isInFlames } from "./census";
import { Hearth } from "./hearth";
import { Release } from "./release";
import { placeOf } from "./sections";
import { survey } from "./survey";

/** A thing's health goes with its fuel, in this many blows. */
const BLOWS: f32 = 20;
/** The ground is scorched by the blow that leaves this many. */
const SCORCHES_AT: f32 = 17;

export function burn(blazes: Blazes, dt: f32): void {
  if (blazes.length === 0) {
    Fields.flame.clear();
    Fields.smoke.clear();
    return;
  }
  const fuels = new Fuels();
  const hearth = new Hearth(blazes, dt);
  const release = new Release();
  while (blazes.next()) {
    const isNew = blazes.sections === 0;
    if (isNew) {
      const fuel = fuels.of(blazes.entity);
      if (!fuel) continue;
      survey(blazes, fuel, hearth.airC);
    } else drawDown(blazes);

    hearth.step(blazes, isNew);
    const isAlight = isInFlames(blazes);
    if (isAlight || blazes.isAlight) harm(blazes, blazes.fuelLeft, meanFuel(blazes));
    blazes.fuelLeft = meanFuel(blazes);
    if (isAlight) release.add(blazes);
    if (isAlight !== blazes.isAlight) announce(blazes, isAlight);
    else if (!isAlight && isOver(blazes, hearth)) Blaze.removeFrom(blazes.entity);
  }
  release.finish(dt);
}

function meanFuel(thing: Blazes): f32 {
  const fuels = thing.fuels;
  let sum: f32 = 0;
  for (let section = 0; section < thing.sections; section++) sum += fuels.get(section);
  return min<f32>(sum / (thing.sections as f32), 1);
}

/** A leak, a blast or the thing's owner may have changed `fuelLeft`, and the sections follow it. */
function drawDown(thing: Blazes): void {
  const mean = meanFuel(thing);
  if (mean === thing.fuelLeft) return;
  const fuels = thing.fuels;
  const isRefilled = thing.fuelLeft > mean;
  for (let section = 0; section < thing.sections; section++) {
    fuels.set(section, isRefilled ? thing.fuelLeft : fuels.get(section) * (thing.fuelLeft / mean));
  }
  thing.fuels = fuels;
}

function harm(thing: Blazes, fuelBefore: f32, fuelAfter: f32): void {
  const blowsBefore = ceil(BLOWS * fuelBefore);
  const blowsAfter = ceil(BLOWS * fuelAfter);
  if (blowsAfter >= blowsBefore) return;
  const entity = thing.entity;
  const hp = Health.of(entity).hp;
  if (hp > 0 && damage.mayDeal(entity)) damage.deal(entity, hp * (1 - blowsAfter / blowsBefore));
  if (Explosive.isOn(entity) && Explosive.of(entity).energyJ > 0) thing.isPrimed = true;
  if (blowsBefore > SCORCHES_AT && blowsAfter <= SCORCHES_AT) scorchGround(thing);
}

function scorchGround(thing: Blazes): void {
  for (let section = 0; section < thing.sections; section++) {
    const place = placeOf(thing, section as f32);
    const ground = physics.ray(place, Vec3.DOWN, thing.heightM / 2 + 1, thing.entity);
    if (ground.hit && ground.entity.isNone) Decals.scorch.leave(ground.point, ground.normal);
  }
}

/** It waits its turn if the mod can announce no more in this tick. */
function announce(thing: Blazes, isAlight: bool): void {
  if (world.eventsLeft() === 0 || io.firesLeft() === 0) return;
  thing.isAlight = isAlight;
  if (isAlight) OnIgnite.raise(thing.entity);
  else OnExtinguish.raise(thing.entity);
  // Its owner may have added `combustible` to a class that has no such outputs, and allows nothing.
  if (damage.mayDeal(thing.entity)) io.output(thing.entity, isAlight ? "OnIgnite" : "OnExtinguish");
}

function isOver(thing: Blazes, hearth: Hearth): bool {
  if (thing.isPrimed || thing.soakedS > 0) return false;
  if (thing.fuelLeft === 0) return true;
  return hearth.warmestK < WARM_K && Fields.heat.sample(thing.position) < WARM_K;
}
