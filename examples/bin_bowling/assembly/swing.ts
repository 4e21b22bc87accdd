// The aim sways, and more so as the swing builds up power. The skill is in letting go.
import { Entity, limit, Player, physics, Quat, ramp, Vec3 } from "modyard/sdk";
import { Ball, Classes, Match } from "./generated";
import { DECK_M, HALF_WIDTH_M, toLane, toWorld } from "./lane";

const RADIUS_M: f32 = 0.3;
const MASS_KG: f32 = 12;
const SLOWEST_MS: f32 = 5;
const FASTEST_MS: f32 = 15;
const FULL_POWER_S: f32 = 1.2;
const SWAY_RAD: f32 = 0.08;
const SWAY_PERIOD_S: f32 = 2;
/** Wherever they look, the ball goes this near to straight. */
const WIDEST_RAD: f32 = 0.35;
const CURL_MS2: f32 = 2.5;
/** A ball that rolls must be spun up as well as moved. */
const ROLLING_MASS: f32 = 1.4;

/** From 0 to 1. */
export function power(): f32 {
  return ramp(Match.world.swingS, 0, FULL_POWER_S);
}

function speed(): f32 {
  return SLOWEST_MS + power() * (FASTEST_MS - SLOWEST_MS);
}

/** On the deck, at the foul line in front of the bowler. */
export function startOf(bowler: Player): Vec3 {
  return toWorld(new Vec3(limit(toLane(bowler.position).x, HALF_WIDTH_M - RADIUS_M), DECK_M, 0));
}

export function headingOf(bowler: Player): Vec3 {
  const facing = Match.world.facing;
  const aim = facing.inverse().rotate(bowler.aim);
  const sway =
    Mathf.sin((2 * Mathf.PI * Match.world.stageS) / SWAY_PERIOD_S) * (0.6 + 0.4 * power());
  const yawRad = limit(Mathf.atan2(-aim.x, -aim.z), WIDEST_RAD) + SWAY_RAD * sway;
  return facing.multiply(Quat.around(Vec3.UP, yawRad)).rotate(Vec3.FORWARD);
}

/** Swaps the ball in their hand for a big one, which is rolling already. */
export function bowl(hand: Entity): void {
  const match = Match.world;
  const bowler = Player.of(match.bowler);
  const heading = headingOf(bowler);
  const speedMs = speed();
  const ball = Classes.ball.spawn(startOf(bowler).addScaled(Vec3.UP, RADIUS_M + 0.01));
  physics.push(ball, heading, MASS_KG * speedMs);
  physics.twist(ball, Vec3.UP.cross(heading).scale(0.4 * MASS_KG * RADIUS_M * speedMs));
  Ball.of(ball).team = Ball.of(hand).team;
  match.ball = ball;
  hand.despawn();
}

/** How fast the ball gathers speed to one side. */
function swerveMs2(): Vec3 {
  return Match.world.facing.rotate(Vec3.RIGHT).scale((Match.world.curl as f32) * CURL_MS2);
}

/** How far the curl will have carried the ball aside, so far down the lane. */
export function swerveAt(distanceM: f32): Vec3 {
  const timeS = distanceM / speed();
  return swerveMs2().scale((timeS * timeS) / 2);
}

export function curl(dt: f32): void {
  physics.push(Match.world.ball, swerveMs2(), ROLLING_MASS * MASS_KG * dt);
}
