import { Controls, Quat, Vec3, world } from "modyard/sdk";
import { Classes, Stock } from "./generated";

/** From the spawn point: to the right, just off the ground, and ahead. */
const HOME = new Vec3(1.4, 0.1, -3.5);
const FAR_M: f32 = 30;
const RECALL_S: f32 = 60;

/** Keeps one gun in the world, side on to show its shape, and replaces it if it is lost. */
export function supply(guns: Stock, dt: f32): void {
  const facing = world.spawnRotation();
  const home = world.spawnPosition().add(facing.rotate(HOME));
  if (guns.length === 0) Classes.gun.spawn(home, facing.multiply(Quat.around(Vec3.UP, 1.2)));

  while (guns.next()) {
    const isLost = Controls.of(guns.entity).player.isNone && guns.position.distanceTo(home) > FAR_M;
    guns.lostS = isLost ? guns.lostS + dt : 0;
    if (guns.lostS >= RECALL_S) guns.entity.despawn();
  }
}
