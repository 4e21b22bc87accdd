// It never calls the gulls mod. It carries that mod's `snack`, reads its field and hears its event.
import { log, random, Vec3, world } from "modyard/sdk";
import { Classes, Fields, Portions, Snatched, Takings } from "./generated";

const PROMENADE_M: f32 = 40;
const LAP_HEIGHT_M: f32 = 0.8;
const WORRYING_NOISE: f32 = 0.3;

export function serve(): void {
  if (world.spawnsLeft() === 0) return;
  const alongM = random.between(-PROMENADE_M / 2, PROMENADE_M / 2);
  Classes.chips.spawn(new Vec3(alongM, LAP_HEIGHT_M, 4));
  Takings.world.sold += 1;
}

export function eat(portions: Portions, dt: f32): void {
  while (portions.next()) {
    portions.covered = Fields.noise.sample(portions.position) > WORRYING_NOISE;
    if (portions.covered) continue;
    portions.leftS = Mathf.max(portions.leftS - dt, 0);
    if (portions.leftS > 0) continue;
    portions.entity.despawn();
    Takings.world.eaten += 1;
  }
}

export function mourn(thefts: Snatched): void {
  if (thefts.length === 0) return;
  const takings = Takings.world;
  // Two gulls can reach one portion in the same tick.
  const lost = new Set<u32>();
  while (thefts.next()) {
    const snack = thefts.snack;
    if (!snack.isOwn || lost.has(snack.id)) continue;
    lost.add(snack.id);
    snack.despawn();
    takings.stolen += 1;
    log(
      `Gull ${thefts.gull.id} had someone's chips. That is ${takings.stolen} of ${takings.sold}.`,
    );
  }
}
