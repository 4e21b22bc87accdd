// Each square kilometre throws its own dice once a second, so where lightning strikes does not depend
// on who is there. Only the squares around players are asked.
import { Player, physics, RayHit, Tile, Vec3, world } from "modyard/sdk";
import { Ask, Dice } from "../dice";
import { Bolt, Chain, Classes, Fields, OldBolts, OnLightningStrike } from "../generated";

const SQUARE_M: f32 = 1000;
/** For each square, in the heart of a storm. */
const STRIKES_PER_S: f32 = 1.0 / 120;
/** A bolt goes to the highest of nine points, this far apart. */
const SEARCH_M: f32 = 12;
export const CLOUD_BASE_M: f32 = 300;
/** Long enough for thunder to cross 3 km. */
const BOLT_TICKS: f64 = 9 * 60;
const WORLD_EDGE_M: f32 = 100_000;

export function strike(bolts: OldBolts): void {
  while (bolts.next()) if (world.tick() - bolts.tick > BOLT_TICKS) bolts.entity.despawn();

  const chance = STRIKES_PER_S * Fields.lightning.background;
  if (chance === 0) return;
  const dice = new Dice(Chain.world.seed);
  const asked = new Set<i32>();
  const players = Player.all();
  for (let index = 0; index < players.length; index++) {
    const middleX = floor(players[index].position.x / SQUARE_M) as i32;
    const middleZ = floor(players[index].position.z / SQUARE_M) as i32;
    for (let z = middleZ - 1; z <= middleZ + 1; z++) {
      for (let x = middleX - 1; x <= middleX + 1; x++) {
        if (!asked.has(Tile.keyOf(x, z))) trySquare(dice.forSquare(x, z), x, z, chance);
        asked.add(Tile.keyOf(x, z));
      }
    }
  }
}

function trySquare(dice: Dice, x: i32, z: i32, chance: f32): void {
  const second = world.tick() / 60;
  if (dice.roll(Ask.Strike, second) >= chance) return;
  const eastM = SQUARE_M * ((x as f32) + dice.roll(Ask.StrikeEast, second));
  const southM = SQUARE_M * ((z as f32) + dice.roll(Ask.StrikeSouth, second));
  const target = highestBelow(new Vec3(eastM, CLOUD_BASE_M, southM));
  const isInWorld = max(abs(target.point.x), abs(target.point.z)) < WORLD_EDGE_M;
  if (!target.hit || !isInWorld) return;
  OnLightningStrike.raise(target.point, target.entity);
  if (world.spawnsLeft() > 0) Bolt.of(Classes.bolt.spawn(target.point)).tick = world.tick();
}

function highestBelow(cloud: Vec3): RayHit {
  let highest = physics.ray(cloud, Vec3.DOWN, 2 * CLOUD_BASE_M);
  for (let around = 0; around < 8; around++) {
    const angleRad = ((around as f32) * Mathf.PI) / 4;
    const aside = new Vec3(Mathf.cos(angleRad), 0, Mathf.sin(angleRad));
    const other = physics.ray(cloud.addScaled(aside, SEARCH_M), Vec3.DOWN, highest.distanceM);
    if (other.hit && other.distanceM < highest.distanceM - 0.1) highest = other;
  }
  return highest;
}
