import {
  Entity,
  game,
  Player,
  present,
  Scoreboard,
  storage,
  Team,
  Tone,
  ui,
  Vec3,
} from "modyard/sdk";
import { Balls, Card, Match, MatchStage } from "./generated";
import { HEAD_BIN_M, toWorld } from "./lane";
import { isOnRunUp, RESULTS_S, SHOT_CLOCK_S } from "./referee";
import { headingOf, power, startOf, swerveAt } from "./swing";
import { FRAMES, Tally } from "./tally";
import { BLUES, hasTwoSides, REDS, scoreOf } from "./teams";

const CALL_S: f32 = 2;
const GUIDE = new Vec3(0, 0.2, 1);
const FLOODLIGHT = new Vec3(1, 0.92, 0.8);

export function show(balls: Balls): void {
  const match = Match.world;
  while (balls.next()) present.paint(balls.entity, Team.numbered(balls.team).colour);
  present.light(toWorld(new Vec3(0, 3, 2 - HEAD_BIN_M)), FLOODLIGHT, 30, 12);
  showScores();
  if (match.stage === MatchStage.Aiming) showTurn(Player.of(match.bowler));
  if (match.stage !== MatchStage.Over) return;
  const offer = `${Player.of(match.bowler).name}: bowl to play again`;
  ui.banner(Entity.NONE, match.call, offer, Tone.Good);
  ui.timer(Entity.NONE, RESULTS_S - match.stageS);
}

function addSide(board: Scoreboard, team: Team): void {
  const blanks = new Array<string>(FRAMES).fill("");
  if (hasTwoSides()) board.addTeam(team, blanks.concat([`${scoreOf(team)}`]));
  const players = team.players;
  for (let index = 0; index < players.length; index++) {
    const tally = Tally.of(players[index].entity);
    board.addPlayer(players[index], tally.marks.concat([`${tally.total}`]));
  }
}

function showScores(): void {
  const board = new Scoreboard(["Bowler", "1", "2", "3", "4", "5", "Total"]);
  addSide(board, REDS);
  addSide(board, BLUES);
  board.show();
  const record = storage.getNumber("record") as i32;
  if (record > 0) ui.text(Entity.NONE, `Record: ${record}, by ${storage.getText("holder")}`);
}

function showTurn(bowler: Player): void {
  const match = Match.world;
  if (game.players().length > 1) {
    const leftS = SHOT_CLOCK_S - match.stageS;
    ui.timer(Entity.NONE, leftS, leftS < 5);
    ui.text(Entity.NONE, `${bowler.name} to bowl`);
  }
  if (match.call !== "" && match.stageS < CALL_S) {
    ui.banner(Entity.NONE, match.call, "", match.call.endsWith("!") ? Tone.Good : Tone.Plain);
  } else if (Card.of(bowler.entity).count === 0) {
    const advice = "Hold to build up power, and let go when the line is on target.";
    ui.banner(bowler.entity, "Your bowl", advice);
  }
  if (!isOnRunUp(bowler)) {
    ui.waypoint(bowler.entity, toWorld(new Vec3(0, 1, 1)), "Bowl from here");
    return;
  }
  ui.bar(bowler.entity, "Power", power());
  showGuide(bowler);
}

function showGuide(bowler: Player): void {
  const start = startOf(bowler).addScaled(Vec3.UP, 0.03);
  const heading = headingOf(bowler);
  let from = start;
  for (let distanceM: f32 = 1; distanceM < HEAD_BIN_M; distanceM++) {
    const to = start.addScaled(heading, distanceM).add(swerveAt(distanceM));
    present.line(from, to, GUIDE, 0.05);
    from = to;
  }
}
