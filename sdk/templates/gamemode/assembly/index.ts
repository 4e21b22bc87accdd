// Each document in system/ is run by the exported function of the same name, while the game is on.
import {
  Entity,
  game,
  log,
  Player,
  present,
  Scoreboard,
  storage,
  Team,
  Tone,
  ui,
  Vec3,
} from "modyard/sdk";
import { JoinedGame, PlayerDown, Score, Settings, Started } from "./generated";

const RED = Team.numbered(1);
const BLUE = Team.numbered(2);
/** The top of the hill that overlay/main.json places. */
const HILL = new Vec3(0, 0.3, -10);
const HILL_RADIUS_M: f32 = 2;
const APPLAUSE_S: f32 = 5;

/** `Started` comes each time that the game starts. Nothing is left of the last, except storage. */
export function setUp(started: Started): void {
  if (started.length === 0) return;
  RED.define("Red", new Vec3(0.8, 0.05, 0.04));
  BLUE.define("Blue", new Vec3(0.04, 0.2, 0.9));
  RED.addSpawnPoint(new Vec3(0, 0, 0), Vec3.FORWARD);
  BLUE.addSpawnPoint(new Vec3(0, 0, -20), Vec3.FORWARD.scale(-1));
  log("Stand on the hill to score.");
}

export function welcome(joined: JoinedGame, down: PlayerDown): void {
  while (down.next()) Player.of(down.player).respawn();
  if (joined.length === 0) return;
  // A call sees the teams as they were before it, so it keeps count for itself.
  let redLead = RED.players.length - BLUE.players.length;
  while (joined.next()) {
    const player = Player.of(joined.player);
    if (Team.of(player) === Team.NONE) {
      const team = redLead > 0 ? BLUE : RED;
      team.add(player);
      redLead += team === RED ? 1 : -1;
    }
    player.respawn();
  }
}

function isOnHill(team: Team): bool {
  return team.players.some(
    (player: Player): bool => player.position.distanceTo(HILL) < HILL_RADIUS_M,
  );
}

function winner(): Team {
  const goalS = Settings.secondsToWin as f32;
  if (Score.world.redS >= goalS) return RED;
  return Score.world.blueS >= goalS ? BLUE : Team.NONE;
}

export function keepScore(dt: f32): void {
  const score = Score.world;
  if (winner() !== Team.NONE) {
    if (score.wonS === 0) storage.setNumber(winner().name, storage.getNumber(winner().name) + 1);
    score.wonS += dt;
    if (score.wonS >= APPLAUSE_S) game.end();
    return;
  }
  const hasRed = isOnHill(RED);
  const hasBlue = isOnHill(BLUE);
  if (hasRed && !hasBlue) score.redS += dt;
  if (hasBlue && !hasRed) score.blueS += dt;
}

function scoresOf(team: Team, heldS: f32): string[] {
  return [`${storage.getNumber(team.name) as i32}`, `${heldS as i32}`];
}

export function show(): void {
  present.beacon(Entity.NONE, HILL, new Vec3(1, 0.8, 0.2), HILL_RADIUS_M);
  const board = new Scoreboard(["Team", "Wins", "Seconds"]);
  board.addTeam(RED, scoresOf(RED, Score.world.redS));
  board.addTeam(BLUE, scoresOf(BLUE, Score.world.blueS));
  board.show();
  if (winner() !== Team.NONE) ui.banner(Entity.NONE, `${winner().name} wins`, "", Tone.Good);
}
