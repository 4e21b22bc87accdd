import { Player, present, random, Vec3, world } from "modyard/sdk";
import { Bolts, Sounds } from "../generated";
import { CLOUD_BASE_M } from "./strike";

const SOUND_MS: f32 = 343;
const FLASH_S: f32 = 0.25;
const KINKS: i32 = 12;
const BLUE_WHITE = new Vec3(0.85, 0.9, 1);

export function showLightning(bolts: Bolts, dt: f32): void {
  while (bolts.next()) {
    const ageS = ((world.tick() - bolts.tick) / 60) as f32;
    if (ageS < FLASH_S) flash(bolts.position);
    rumble(bolts.position, ageS, dt);
  }
}

function flash(ground: Vec3): void {
  let below = ground;
  for (let kink = 0; kink < KINKS; kink++) {
    const above = below
      .addScaled(Vec3.UP, CLOUD_BASE_M / (KINKS as f32))
      .addScaled(random.direction(), 9);
    present.line(below, above, BLUE_WHITE, 1);
    below = above;
  }
  present.light(ground.addScaled(Vec3.UP, 30), BLUE_WHITE, 100_000, 100);
}

/** A sound does not carry for kilometres, so thunder is played beside each player whom it reaches. */
function rumble(ground: Vec3, ageS: f32, dt: f32): void {
  const players = Player.all();
  for (let index = 0; index < players.length; index++) {
    const ear = players[index].position;
    const distanceM = ear.distanceTo(ground);
    const isArriving = floor(distanceM / SOUND_MS / dt) === Mathf.round(ageS / dt);
    if (!isArriving) continue;
    const nearness: f32 = 1 / (1 + distanceM / 1000);
    Sounds.thunder.play(ear.add(ground.subtract(ear).limit(10)), nearness, 0.5 + nearness / 2);
  }
}
