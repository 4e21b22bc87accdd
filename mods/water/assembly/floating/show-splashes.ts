import { clamp, Vec3, world } from "modyard/sdk";
import { Particles, Sounds, Splashing } from "../generated";

const MOST_SPLASHES: i32 = 4;
/** A thing of this mass plays the sound as it is. Heavier ones are deeper. */
const USUAL_KG: f32 = 50;

export function showSplashes(things: Splashing, dt: f32): void {
  if (things.length === 0) return;
  const sinceTick = (world.tick() as i32) - (Mathf.round(60 * dt) as i32);
  let shown = 0;
  while (shown < MOST_SPLASHES && things.next()) {
    if (things.splashTick === 0 || things.splashTick <= sinceTick) continue;
    shown++;
    const at = new Vec3(things.positionX, things.levelM, things.positionZ);
    const bulk = clamp(Mathf.pow(things.massKg / USUAL_KG, 0.15), 0.6, 1.7);
    Sounds.splash.play(at, bulk / 1.7, 1 / bulk);
    (things.massKg > 4 * USUAL_KG ? Particles.plunge : Particles.splash).burst(at);
  }
}
