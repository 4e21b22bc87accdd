// Bystanders' remarks. This only raises concepts: mods' rules decide what, if anything, is said.
import { Entity, Player, Signals, Vec3, world } from "modyard/sdk";
import {
  Bystander,
  Bystanders,
  Contact,
  OnIgnite,
  OnLightningStrike,
  OnPowerLost,
  Speaker,
  Transform,
} from "./generated";

/** A small car stopped from about 15 mph. */
const CRASH_J: f32 = 20_000;
const KNOCK_MS: f32 = 2.5;
const THUNDER_M: f32 = 2000;
/** How near a player must be for small talk, and for an earlier line to have been heard. */
const CHAT_M: f32 = 7;
const EARSHOT_M: f32 = 25;
const TICKS_BETWEEN_CHAT = 12 * 60;
const TICKS_BETWEEN_REMARKS = 2 * 60;
/** As in system/notice.json. */
const RUNS_EVERY = 7;
/** The most that one run looks at. */
const MAX_GREETINGS = 16;
const MAX_KNOCKS = 64;
const MAX_POWER_CUTS = 128;

function raise(bystander: Entity, concept: string, facts: string = ""): void {
  const speaker = Speaker.of(bystander);
  speaker.isWaiting = true;
  speaker.wanted = `core:concept/${concept}`;
  speaker.eventFacts = facts;
}

function hasBeenQuiet(quietFrom: i32, ticks: i32): bool {
  return quietFrom === 0 || quietFrom + ticks <= (world.tick() as i32);
}

/** The nearest who is free to speak does. Without a range, each has its own. */
function remark(
  bystanders: Bystanders,
  concept: string,
  at: Vec3,
  facts: string,
  rangeM: f32 = 0,
): void {
  let nearest = Entity.NONE;
  let nearestM: f32 = Infinity;
  while (bystanders.next()) {
    const distanceM = bystanders.position.distanceTo(at);
    if (distanceM >= nearestM || distanceM > max(rangeM, bystanders.noticeM)) continue;
    if (!hasBeenQuiet(bystanders.quietFrom, TICKS_BETWEEN_REMARKS)) continue;
    nearest = bystanders.entity;
    nearestM = distanceM;
  }
  if (!nearest.isNone) raise(nearest, concept, `distanceM=${nearestM as i32};${facts}`);
}

function chat(bystanders: Bystanders): void {
  const players = Player.all();
  if (players.length === 0) return;
  const at = players[((world.tick() / RUNS_EVERY) as i32) % players.length].position;
  let nearest = Entity.NONE;
  let nearestM = CHAT_M;
  let isHushed = true;
  while (bystanders.next()) {
    const distanceM = bystanders.position.distanceTo(at);
    if (distanceM > EARSHOT_M) continue;
    if (bystanders.isWaiting || !hasBeenQuiet(bystanders.quietFrom, TICKS_BETWEEN_CHAT))
      isHushed = false;
    if (distanceM >= nearestM) continue;
    nearest = bystanders.entity;
    nearestM = distanceM;
  }
  if (!isHushed || nearest.isNone) return;
  raise(nearest, "idle");
  // So that one with nothing to say is not asked again at once.
  Speaker.of(nearest).quietFrom = world.tick();
}

function isBystander(entity: Entity): bool {
  return Bystander.isOn(entity) && Speaker.isOn(entity);
}

function noticeCrash(bystanders: Bystanders, contacts: Contact): void {
  let hardestJ = CRASH_J;
  let at = Vec3.ZERO;
  let speedMs = 0;
  while (contacts.next()) {
    if (contacts.energyJ <= hardestJ) continue;
    hardestJ = contacts.energyJ;
    at = contacts.position;
    speedMs = contacts.speedMs as i32;
  }
  if (hardestJ > CRASH_J) remark(bystanders, "crash", at, `speedMs=${speedMs}`);
}

function noticeKnocks(contacts: Contact): void {
  let considered = 0;
  while (considered < MAX_KNOCKS && contacts.next()) {
    if (contacts.speedMs < KNOCK_MS || contacts.other.isNone) continue;
    considered++;
    const entity = contacts.entity;
    if (!isBystander(entity) || !hasBeenQuiet(Speaker.of(entity).quietFrom, 0)) continue;
    raise(entity, "knocked", `speedMs=${contacts.speedMs as i32}`);
  }
}

/** A power cut reaches many things at once. The one to talk about is nearest a player. */
function noticeBlackout(bystanders: Bystanders, cuts: OnPowerLost): void {
  const players = Player.all();
  if (players.length === 0) return;
  const near = players[0].position;
  let nearest = Vec3.ZERO;
  let nearestM: f32 = Infinity;
  for (let considered = 0; considered < MAX_POWER_CUTS && cuts.next(); considered++) {
    const at = Transform.of(cuts.entity).position;
    if (at.distanceTo(near) >= nearestM) continue;
    nearest = at;
    nearestM = at.distanceTo(near);
  }
  remark(bystanders, "blackout", nearest, "");
}

/** From the least pressing to the most, since a later concept replaces an earlier one. */
export function notice(
  bystanders: Bystanders,
  signals: Signals,
  contacts: Contact,
  fires: OnIgnite,
  cuts: OnPowerLost,
  strikes: OnLightningStrike,
): void {
  if (bystanders.length === 0) return;
  chat(bystanders);
  if (strikes.next()) remark(bystanders, "thunder", strikes.position, "", THUNDER_M);
  if (cuts.length > 0) noticeBlackout(bystanders, cuts);
  if (fires.next()) remark(bystanders, "fire", Transform.of(fires.entity).position, "");
  noticeCrash(bystanders, contacts);
  noticeKnocks(contacts);
  for (let considered = 0; considered < MAX_GREETINGS && signals.next(); considered++) {
    if (isBystander(signals.entity)) raise(signals.entity, "greet");
  }
}
