import { Entity, game, log, Scoreboard, Team, Vec3, world } from "modyard/sdk";

const TEAM = Team.numbered(16);
const LAST_TICK = 11;

export function useGame(): void {
  const player = game.players()[0];
  TEAM.define("Équipe 🐦", new Vec3(0.1, 0.5, 1));
  TEAM.add(player);
  game.clearSpawnPoints();
  TEAM.addSpawnPoint(new Vec3(-1.5, 0, 2), Vec3.RIGHT);
  log(`team ${Team.of(player).number} ${TEAM.name}`);

  const board = new Scoreboard(["Nom", ""]);
  board.addTeam(TEAM, ["-1"]);
  board.addPlayer(player, ["é"]);
  board.show();

  if (world.tick() !== LAST_TICK) return;
  player.equip(Entity.NONE);
  player.respawn();
  player.teleport(new Vec3(-3, 0, 0.5), Vec3.RIGHT);
  game.end();
}
