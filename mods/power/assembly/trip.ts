import { Vec3 } from "modyard/sdk";
import { OnLightningStrike, Particles, Trippable } from "./generated";

const SURGE_M: f32 = 100;
const RECLOSE_S: f32 = 10;
/** Each time that this runs. A storm throws far fewer. */
const MOST_STRIKES: i32 = 4;
const MOST_FLASHES: i32 = 8;

export function trip(breakers: Trippable, strikes: OnLightningStrike, dt: f32): void {
  while (breakers.next()) breakers.trippedS = max<f32>(breakers.trippedS - dt, 0);

  let flashes = 0;
  for (let count = 0; count < MOST_STRIKES && strikes.next(); count++) {
    const struck = strikes.position;
    while (breakers.next()) {
      const eastM = breakers.positionX - struck.x;
      const southM = breakers.positionZ - struck.z;
      if (eastM * eastM + southM * southM > SURGE_M * SURGE_M) continue;
      breakers.trippedS = RECLOSE_S;
      if (flashes++ < MOST_FLASHES) Particles.flashover.burst(breakers.position.add(Vec3.UP));
    }
  }
}
