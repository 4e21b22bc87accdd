import { Vec3 } from "modyard/sdk";
import { Bins, Classes, Match } from "./generated";
import { DECK_M, HEAD_BIN_M, isBetween, LENGTH_M, toWorld } from "./lane";

const APART_M: f32 = 0.82;
const ROWS = 4;
/** The cosine of the most that a standing bin leans. */
const UPRIGHT: f32 = 0.9;
const STILL_MS: f32 = 0.15;

function isStanding(bins: Bins): bool {
  return bins.rotation.rotate(Vec3.UP).y > UPRIGHT && isBetween(bins.position, 0, LENGTH_M);
}

export function countStanding(bins: Bins): i32 {
  let standing = 0;
  for (bins.rewind(); bins.next(); ) if (isStanding(bins)) standing++;
  return standing;
}

export function areStill(bins: Bins): bool {
  for (bins.rewind(); bins.next(); ) if (bins.velocity.length > STILL_MS) return false;
  return true;
}

export function clearFallen(bins: Bins): void {
  for (bins.rewind(); bins.next(); ) if (!isStanding(bins)) bins.entity.despawn();
}

export function rackUp(bins: Bins): void {
  for (bins.rewind(); bins.next(); ) bins.entity.despawn();
  for (let row: f32 = 0; row < (ROWS as f32); row++) {
    for (let place: f32 = 0; place <= row; place++) {
      const spot = new Vec3(
        (place - row / 2) * APART_M,
        DECK_M,
        -HEAD_BIN_M - 0.87 * row * APART_M,
      );
      Classes.bin.spawn(toWorld(spot), Match.world.facing);
    }
  }
}
