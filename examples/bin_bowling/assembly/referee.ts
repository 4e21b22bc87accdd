// Whose turn it is, and what their ball did.
import { Action, Controls, Entity, game, Player, storage, Team, Vec3 } from "modyard/sdk";
import { areStill, clearFallen, countStanding, rackUp } from "./bins";
import { Ball, Bins, Card, Classes, Match, MatchStage, Particles, Transform } from "./generated";
import { DECK_M, downLane, HEAD_BIN_M, isBetween, LENGTH_M, RUN_UP_M, toWorld } from "./lane";
import { bowl, curl } from "./swing";
import { BINS, markCard, Tally } from "./tally";
import { BLUES, hasTwoSides, REDS, scoreOf } from "./teams";

/** Only while others are waiting. */
export const SHOT_CLOCK_S: f32 = 20;
export const RESULTS_S: f32 = 20;
const SHORTEST_ROLL_S: f32 = 3;
const LONGEST_ROLL_S: f32 = 5.5;
/** Feet may go this far over the line. */
const TOE_M: f32 = 0.3;

export function referee(bins: Bins, dt: f32): void {
  const match = Match.world;
  match.stageS += dt;
  keepLaneClear();
  // A card goes with its player.
  if (match.stage === MatchStage.Over) offerRematch(bins);
  else if (!Card.isOn(match.bowler)) nextTurn(bins);
  else if (match.stage === MatchStage.Aiming) watchBowler(bins, dt);
  else watchBall(bins, dt);
}

export function isOnRunUp(player: Player): bool {
  return isBetween(player.position, -RUN_UP_M - 1, TOE_M);
}

function enter(stage: MatchStage): void {
  Match.world.stage = stage;
  Match.world.stageS = 0;
  Match.world.swingS = 0;
}

function keepLaneClear(): void {
  const players = game.players();
  for (let index = 0; index < players.length; index++) {
    if (!isBetween(players[index].position, TOE_M, LENGTH_M)) continue;
    if (players[index].entity === Match.world.bowler) callUp(players[index]);
    else players[index].respawn();
  }
}

function callUp(bowler: Player): void {
  bowler.teleport(toWorld(new Vec3(0, DECK_M, 1.2)), downLane());
}

function handBall(bowler: Player): void {
  const ball = Classes.handBall.spawn(bowler.position);
  Ball.of(ball).team = Team.of(bowler).number;
  bowler.equip(ball);
  Match.world.bowler = bowler.entity;
  Match.world.ball = ball;
  Match.world.curl = 0;
}

/** Whoever is in the middle of a frame, or else is furthest behind. */
function nextBowler(): Entity {
  const players = game.players();
  let next = Entity.NONE;
  let earliest = i32.MAX_VALUE;
  for (let index = 0; index < players.length; index++) {
    const tally = Tally.of(players[index].entity);
    const rank = tally.balls > 0 ? -1 : tally.frame;
    if (tally.isFinished || rank >= earliest) continue;
    next = players[index].entity;
    earliest = rank;
  }
  return next;
}

function nextTurn(bins: Bins): void {
  const match = Match.world;
  const next = nextBowler();
  match.ball.despawn();
  if (next.isNone) {
    match.bowler = Entity.NONE;
    if (game.players().length > 0) finish();
    else enter(MatchStage.Waiting);
    return;
  }
  if (next !== match.bowler) callUp(Player.of(next));
  if (Tally.of(next).isFreshRack) rackUp(bins);
  else clearFallen(bins);
  handBall(Player.of(next));
  enter(MatchStage.Aiming);
}

function watchBowler(bins: Bins, dt: f32): void {
  const match = Match.world;
  const bowler = Player.of(match.bowler);
  const hand = Controls.of(match.ball);
  if (hand.wasPressed(Action.Secondary)) match.curl = match.curl === -1 ? 1 : match.curl - 1;
  if (match.stageS > SHOT_CLOCK_S && game.players().length > 1) {
    score(bins, 0, "Too slow");
  } else if (!isOnRunUp(bowler)) {
    match.swingS = 0;
  } else if (hand.player !== match.bowler) {
    bowler.equip(match.ball);
  } else if (hand.isDown(Action.Primary)) {
    match.swingS += dt;
  } else if (hand.wasReleased(Action.Primary) && match.swingS > 0) {
    bowl(match.ball);
    match.call = "";
    enter(MatchStage.Rolling);
  }
}

function watchBall(bins: Bins, dt: f32): void {
  const match = Match.world;
  const isOnLane = isBetween(Transform.of(match.ball).position, -1, LENGTH_M);
  if (match.ball.exists && !isOnLane) match.ball.despawn();
  else if (isBetween(Transform.of(match.ball).position, -1, HEAD_BIN_M)) curl(dt);
  if (match.stageS < (areStill(bins) ? SHORTEST_ROLL_S : LONGEST_ROLL_S)) return;
  // A slow ball is given its time.
  const isComing =
    match.ball.exists && isBetween(Transform.of(match.ball).position, -1, HEAD_BIN_M);
  if (isComing && match.stageS < LONGEST_ROLL_S) return;

  const tally = Tally.of(match.bowler);
  const knocked = max(0, tally.standing - countStanding(bins));
  if (knocked === tally.standing) Particles.confetti.burst(toWorld(new Vec3(0, 1, -HEAD_BIN_M)));
  score(bins, knocked, callFor(knocked, tally));
}

function callFor(knocked: i32, before: Tally): string {
  if (knocked === before.standing) return before.isFreshRack ? "Strike!" : "Spare!";
  if (knocked === 0) return Match.world.ball.exists ? "Missed" : "In the gutter";
  return knocked === BINS - 1 ? "Nine. So close" : `${knocked} down`;
}

function score(bins: Bins, knocked: i32, call: string): void {
  markCard(Match.world.bowler, knocked);
  Match.world.call = call;
  nextTurn(bins);
}

function bestBowler(): Player {
  return game.players().reduce<Player>((best: Player, player: Player): Player => {
    return Tally.of(player.entity).total > Tally.of(best.entity).total ? player : best;
  }, game.players()[0]);
}

function finish(): void {
  const best = bestBowler();
  const total = Tally.of(best.entity).total;
  const isRecord = (total as f64) > storage.getNumber("record");
  if (isRecord) {
    storage.setNumber("record", total);
    storage.setText("holder", best.name);
  }
  const lead = scoreOf(REDS) - scoreOf(BLUES);
  if (!hasTwoSides()) Match.world.call = isRecord ? `${total}: a new record!` : `${total} bins`;
  else Match.world.call = lead === 0 ? "A draw" : `${(lead > 0 ? REDS : BLUES).name} win`;
  handBall(best);
  enter(MatchStage.Over);
}

/** The best bowler decides. If they do not, the lane is packed away. */
function offerRematch(bins: Bins): void {
  const match = Match.world;
  if (!Controls.of(match.ball).wasReleased(Action.Primary)) {
    if (match.stageS > RESULTS_S) game.end();
    return;
  }
  const players = game.players();
  for (let index = 0; index < players.length; index++) Card.of(players[index].entity).count = 0;
  match.call = "";
  nextTurn(bins);
}
