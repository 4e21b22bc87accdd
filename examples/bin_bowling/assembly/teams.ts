import { Player, Team, Vec3 } from "modyard/sdk";
import { Card, JoinedGame, LeftGame, Started } from "./generated";
import { DECK_M, downLane, layLane, RUN_UP_M, toWorld } from "./lane";
import { Tally } from "./tally";

export const REDS = Team.numbered(1);
export const BLUES = Team.numbered(2);

export function setUp(started: Started): void {
  if (started.length === 0) return;
  layLane();
  REDS.define("Reds", new Vec3(0.8, 0.04, 0.03));
  BLUES.define("Blues", new Vec3(0.03, 0.18, 0.9));
  REDS.addSpawnPoint(toWorld(new Vec3(-1.2, DECK_M, RUN_UP_M + 0.5)), downLane());
  BLUES.addSpawnPoint(toWorld(new Vec3(1.2, DECK_M, RUN_UP_M + 0.5)), downLane());
}

export function welcome(joined: JoinedGame, left: LeftGame): void {
  while (left.next()) Card.removeFrom(left.player);
  if (joined.length === 0) return;
  let redLead = REDS.players.length - BLUES.players.length;
  while (joined.next()) {
    const player = Player.of(joined.player);
    Card.addTo(player.entity);
    player.respawn();
    if (Team.of(player) !== Team.NONE) continue;
    (redLead > 0 ? BLUES : REDS).add(player);
    redLead += redLead > 0 ? -1 : 1;
  }
}

/** The mean of its players' totals, so that a smaller team can win. */
export function scoreOf(team: Team): i32 {
  const players = team.players;
  let sum = 0;
  for (let index = 0; index < players.length; index++) sum += Tally.of(players[index].entity).total;
  return sum / max(1, players.length);
}

export function hasTwoSides(): bool {
  return REDS.players.length > 0 && BLUES.players.length > 0;
}
