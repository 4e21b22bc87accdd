import { Entity, world } from "modyard/sdk";

export function stop(): void {
  assert(world.tick() !== 6, "arrêt 🛑");
  // The fault quotes the number as the host saw it.
  if (world.tick() === 9) changetype<Entity>(0xfffffff0).despawn();
}
