import { log, random, Vec3 } from "modyard/sdk";
import { ROOST } from "./fly";
import { Classes, Gull, Settings, Started } from "./generated";

export { cry } from "./cry";
export { fly } from "./fly";
export { hunt } from "./hunt";

const SCATTER_M: f32 = 10;
const LAUNCH_SPEED_MS: f32 = 8;

export function hatch(started: Started): void {
  if (started.length === 0) return;
  for (let index = 0; index < Settings.flockSize; index++) {
    const gull = Gull.of(Classes.gull.spawn(ROOST.addScaled(random.direction(), SCATTER_M)));
    const heading = new Vec3(random.between(-1, 1), 0, random.between(-1, 1));
    gull.velocity = heading.normalised().scale(LAUNCH_SPEED_MS);
    gull.hunger = random.between(0, 0.9);
  }
  log(`${Settings.flockSize} gulls take to the air.`);
}
