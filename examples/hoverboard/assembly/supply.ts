import { Controls, Vec3, world } from "modyard/sdk";
import { Classes, Stock } from "./generated";

/** From the spawn point: a little to the left, off the ground, and ahead. */
const HOME = new Vec3(-0.8, 0.4, -4);
const FAR_M: f32 = 30;
const RECALL_S: f32 = 60;

/** Keeps one board in the world, and fetches it back if it is abandoned. */
export function supply(boards: Stock, dt: f32): void {
  const facing = world.spawnRotation();
  const home = world.spawnPosition().add(facing.rotate(HOME));
  if (boards.length === 0) Classes.board.spawn(home, facing);

  while (boards.next()) {
    const isRidden = !Controls.of(boards.entity).player.isNone;
    const isAbandoned = !isRidden && boards.position.distanceTo(home) > FAR_M;
    boards.parkedS = isAbandoned ? boards.parkedS + dt : 0;
    if (boards.parkedS >= RECALL_S) boards.entity.despawn();
  }
}
