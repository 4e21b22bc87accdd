import { Action, Controls, Grip, io, log, Player, Vec3, world } from "modyard/sdk";

const RELEASE_TICK = 11;

export function usePlayers(): void {
  const player = Player.all()[0];
  log(`player ${player.name} ${player.pseudonym} ${player.position.z} ${player.health}`);
  log(`spawn ${world.spawnPosition().y}`);

  const tongs = io.find("tongs")[0];
  const controls = Controls.of(tongs);
  log(`controls ${controls.player.id} ${controls.aim.y} ${controls.isDown(Action.Primary)}`);
  const grip = Grip.of(tongs);
  if (grip.held.isNone) grip.grab(12);
  else log(`holding at ${grip.position.z}`);
  grip.steer(new Vec3(0, 0.5, -0.1));
  if (world.tick() === RELEASE_TICK) grip.release();
}
