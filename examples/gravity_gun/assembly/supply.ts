import { Quat, Vec3, world } from "modyard/sdk";
import { Classes, Stock } from "./generated";

/** From the spawn point: to the right, just off the ground, and ahead. */
const HOME = new Vec3(1.4, 0.1, -3.5);

/** Keeps one gun in the world. It lies side on, to show its shape. */
export function supply(guns: Stock): void {
  if (guns.length > 0) return;
  const facing = world.spawnRotation();
  const home = world.spawnPosition().add(facing.rotate(HOME));
  Classes.gun.spawn(home, facing.multiply(Quat.around(Vec3.UP, 1.2)));
}
