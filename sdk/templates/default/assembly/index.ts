// Each document in system/ is run by the exported function of the same name.
import { log, random, Vec3 } from "modyard/sdk";
import { Balls, Classes, Settings, Settled, Started } from "./generated";

const GRAVITY_MS2: f32 = 9.81;
const REST_SPEED_MS: f32 = 0.5;

/** `Started` comes once in a world's life. */
export function drop(started: Started): void {
  if (started.length === 0) return;
  for (let index = 0; index < Settings.ballCount; index++) {
    Classes.ball.spawn(new Vec3(index as f32, random.between(2, 10), 0));
  }
  log(`Hello! Dropping ${Settings.ballCount} balls.`);
}

export function bounce(balls: Balls, dt: f32): void {
  while (balls.next()) {
    if (balls.resting) continue;
    balls.riseMs -= GRAVITY_MS2 * dt;
    balls.positionY += balls.riseMs * dt;
    if (balls.positionY > 0) continue;

    balls.positionY = 0;
    balls.riseMs *= -balls.bounciness;
    balls.bounces += 1;
    if (balls.riseMs > REST_SPEED_MS) continue;

    balls.resting = true;
    Settled.raise(balls.entity, balls.bounces);
    log(`Ball ${balls.entity.id} came to rest after ${balls.bounces} bounces.`);
  }
}
