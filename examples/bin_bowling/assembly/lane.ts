// Where the lane is. Its frame has the middle of the foul line at the origin, and the bins along -z.
import { Entity, Player, physics, Quat, Vec3, world } from "modyard/sdk";
import { Classes, Match } from "./generated";

export const DECK_M: f32 = 0.14;
export const HALF_WIDTH_M: f32 = 1.7;
export const RUN_UP_M: f32 = 3.5;
export const LENGTH_M: f32 = 15.7;
export const HEAD_BIN_M: f32 = 11.5;

/** The walls stand outside the deck. */
const CLEAR_M: f32 = HALF_WIDTH_M + 0.2;
const SITE_SPACING_M: f32 = 6;
const SITES_EACH_WAY = 5;

export function toWorld(local: Vec3): Vec3 {
  return Match.world.foulLine.add(Match.world.facing.rotate(local));
}

export function toLane(point: Vec3): Vec3 {
  return Match.world.facing.inverse().rotate(point.subtract(Match.world.foulLine));
}

export function downLane(): Vec3 {
  return Match.world.facing.rotate(Vec3.FORWARD);
}

/** Whether a point is over the deck, between two distances down the lane from the foul line. */
export function isBetween(point: Vec3, fromM: f32, toM: f32): bool {
  const local = toLane(point);
  return abs(local.x) <= HALF_WIDTH_M && -local.z >= fromM && -local.z <= toM;
}

/** People will be asked to step aside, so they do not count. */
function isOpen(from: Vec3, way: Vec3, lengthM: f32, ignore: Entity = Entity.NONE): bool {
  const found = physics.ray(from, way, lengthM, ignore);
  if (!found.hit) return true;
  if (Player.of(found.entity).name === "") return false;
  const pastM = found.distanceM + 0.01;
  return pastM >= lengthM || isOpen(from.addScaled(way, pastM), way, lengthM - pastM, found.entity);
}

function isClear(): bool {
  for (let strip = -2; strip <= 2; strip++) {
    const x = (strip as f32) * (CLEAR_M / 2);
    if (!isOpen(toWorld(new Vec3(x, 0.5, RUN_UP_M)), downLane(), RUN_UP_M + LENGTH_M)) return false;
    if (!physics.ray(toWorld(new Vec3(x, 0.5, -LENGTH_M)), Vec3.DOWN, 0.8).hit) return false;
  }
  return true;
}

function moveSite(quarterTurns: i32, awayM: f32): void {
  const turn = Quat.around(Vec3.UP, ((quarterTurns as f32) * Mathf.PI) / 2);
  Match.world.facing = world.spawnRotation().multiply(turn);
  Match.world.foulLine = world.spawnPosition().addScaled(downLane(), RUN_UP_M + awayM);
}

function findSite(): void {
  for (let site = 0; site < 4 * SITES_EACH_WAY; site++) {
    moveSite(site % 4, ((site / 4) as f32) * SITE_SPACING_M);
    if (isClear()) return;
  }
  moveSite(0, 0);
}

/** On the nearest clear ground to the world's spawn point, or else just ahead of it. */
export function layLane(): void {
  findSite();
  Classes.lane.spawn(Match.world.foulLine, Match.world.facing);
}
