import { clamp, physics, Vec3, world } from "modyard/sdk";
import { Fields, Things } from "../generated";
import { Elements, FILM_MM, hoursIn } from "./elements";

const HIGHEST_ROOF_M: f32 = 40;
/** Things take turns, so that a run looks above and below no more than this many. */
const MOST_LOOKS: i32 = 64;
/** Ground that is this much wetter than the rest is being sprayed, and so is what stands on it. */
const SPRAYED: f32 = 0.25;

export function soakThings(things: Things, dt: f32): void {
  if (things.length === 0) return;
  const elements = new Elements();
  const hours = hoursIn(dt);
  const driedMm = elements.dryingMmH(elements.surfaceC) * hours;
  const fallenMm = (elements.rainMmH + elements.snowMmH) * hours;
  const turns = (things.length + MOST_LOOKS - 1) / MOST_LOOKS;
  const run = world.tick() / (Mathf.round(60 * dt) as u32);

  for (let row = 0; things.next(); row++) {
    if (row % turns === ((run % turns) as i32)) lookAround(things, elements);
    const gainedMm: f32 = (things.sheltered ? 0 : fallenMm) - driedMm;
    things.amount = clamp(things.amount + gainedMm / FILM_MM, 0, 1);
  }
}

function lookAround(thing: Things, elements: Elements): void {
  if (elements.isFalling) {
    const from = thing.position.addScaled(Vec3.UP, 0.1);
    thing.sheltered = physics.ray(from, Vec3.UP, HIGHEST_ROOF_M, thing.entity).hit;
  }
  const ground = Fields.wet.sample(thing.position);
  if (ground > Fields.wet.background + SPRAYED) thing.amount = max(thing.amount, ground);
}
