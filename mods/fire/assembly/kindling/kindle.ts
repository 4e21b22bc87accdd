// What starts and stops a fire from outside. It only leaves word on the thing, for `burn` to act on.
import { Entity, lastRowOfOwner, Quota, Signals } from "modyard/sdk";
import { SMALL_FLAME } from "../burning/flames";
import { SOAKED_S } from "../burning/water";
import {
  Blaze,
  Combustible,
  Explosives,
  Kindled,
  OnLightningStrike,
  OnWreckStage,
  OnWreckStageStage,
} from "../generated";
import { Admissions, Reason } from "./admissions";

const STRUCK_FLAME: f32 = 0.5;
/** For each mod's entities, each time that this runs. */
const INPUTS_PER_OWNER: i32 = 2 * Reason.Lit;
const BROKEN_PER_OWNER: i32 = 16;

export function kindle(
  signals: Signals,
  wrecks: OnWreckStage,
  strikes: OnLightningStrike,
  explosives: Explosives,
  kindled: Kindled,
): void {
  const broken = findBroken(explosives);
  if (signals.length + wrecks.length + strikes.length + broken.length === 0) return;
  const admissions = Admissions.of(kindled);
  for (let index = 0; index < broken.length; index++) prime(admissions, broken[index]);
  while (strikes.next()) light(admissions, strikes.entity, STRUCK_FLAME);
  while (wrecks.next()) {
    const isRuined = wrecks.stage >= OnWreckStageStage.Burning;
    if (!isRuined || !admissions.admit(wrecks.entity, Reason.Lit)) continue;
    const isSpared = Combustible.of(wrecks.entity).isAlight || Blaze.of(wrecks.entity).soakedS > 0;
    if (!isSpared) light(admissions, wrecks.entity, SMALL_FLAME);
  }
  obey(signals, admissions);
}

function obey(signals: Signals, admissions: Admissions): void {
  const quota = new Quota(INPUTS_PER_OWNER);
  while (signals.next()) {
    const entity = signals.entity;
    const isHeeded = admissions.has(entity) || admissions.hasRoom(entity, Reason.Lit);
    if (!isHeeded) continue;
    const input = signals.port;
    if (input === "Douse" && !admissions.has(entity)) continue;
    if (!quota.take(entity)) continue;
    if (input === "Ignite") light(admissions, entity, SMALL_FLAME);
    else if (input === "Detonate") prime(admissions, entity);
    else douse(entity);
  }
}

export function light(admissions: Admissions, entity: Entity, flame: f32): void {
  if (!admissions.admit(entity, Reason.Lit)) return;
  Blaze.of(entity).spark = flame;
  Blaze.of(entity).soakedS = 0;
}

function prime(admissions: Admissions, entity: Entity): void {
  if (admissions.admit(entity, Reason.Lit)) Blaze.of(entity).isPrimed = true;
}

function douse(entity: Entity): void {
  Blaze.of(entity).spark = 0;
  Blaze.of(entity).soakedS = SOAKED_S;
}

function findBroken(explosives: Explosives): Entity[] {
  const broken: Entity[] = [];
  const quota = new Quota(BROKEN_PER_OWNER);
  for (let row = 0; row < explosives.length; row++) {
    const explosive = explosives.at(row);
    if (explosive.hp > 0 || explosive.energyJ === 0) continue;
    if (quota.take(explosive.entity)) broken.push(explosive.entity);
    else row = lastRowOfOwner(explosives, row);
  }
  return broken;
}
