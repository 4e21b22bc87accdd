import { Action, Controls, physics, Vec3 } from "modyard/sdk";
import { Boards } from "./generated";

const GRAVITY_MS2: f32 = 9.81;
const RIDE_HEIGHT_M: f32 = 0.4;
const LIFT_RANGE_M: f32 = 0.8;
const SPRING: f32 = 90;
const DAMPING: f32 = 13;
const HOP_MS: f32 = 5;

const CRUISE_MS: f32 = 10;
const BOOST_MS: f32 = 17;
const REVERSE_MS: f32 = 4;
const THRUST_MS2: f32 = 9;
/** How quickly sideways sliding dies away. Lower drifts more. */
const GRIP: f32 = 6;
const TURN_RADS: f32 = 2;
const LEAN: f32 = 0.25;
/** The deck's resistance to pitch, yaw and roll, in kg·m². */
const INERTIA = new Vec3(6.5, 7.2, 0.7);

export function ride(boards: Boards, dt: f32): void {
  while (boards.next()) {
    const rider = Controls.of(boards.entity);
    const groundUp = hover(boards, rider, dt);
    if (!boards.isAirborne) drive(boards, rider, groundUp, dt);
    balance(boards, rider, groundUp, dt);
  }
}

/** A spring on the ground below, or on a kerb just ahead. Gives the way that the ground faces. */
function hover(board: Boards, rider: Controls, dt: f32): Vec3 {
  const below = physics.ray(board.position, Vec3.DOWN, LIFT_RANGE_M, board.entity);
  const soon = board.position.addScaled(new Vec3(board.velocity.x, 0, board.velocity.z), 0.12);
  const ahead = physics.ray(soon.addScaled(Vec3.UP, 0.3), Vec3.DOWN, 2, board.entity);
  board.isAirborne = !below.hit;
  if (board.isAirborne) return Vec3.UP;

  const heightM = Mathf.min(below.distanceM, Mathf.max(ahead.distanceM - 0.3, 0.1));
  const groundUp = below.normal.y > 0.7 ? below.normal : Vec3.UP;
  const riseMs = board.velocity.dot(groundUp);
  const liftMs2 = GRAVITY_MS2 + SPRING * (RIDE_HEIGHT_M - heightM) - DAMPING * riseMs;
  // It only ever pushes, so ramps launch it.
  physics.push(board.entity, Vec3.UP, board.massKg * Mathf.max(liftMs2, 0) * dt);
  if (rider.wasPressed(Action.Jump)) {
    physics.push(board.entity, Vec3.UP, board.massKg * Mathf.max(HOP_MS - riseMs, 0));
  }
  return groundUp;
}

function drive(board: Boards, rider: Controls, groundUp: Vec3, dt: f32): void {
  const right = board.rotation.rotate(Vec3.FORWARD).cross(groundUp).normalised();
  const forward = groundUp.cross(right);
  let topMs = rider.isDown(Action.Sprint) ? BOOST_MS : CRUISE_MS;
  if (rider.forward < 0) topMs = REVERSE_MS;

  // A ridden board glides when it is left alone. An empty one stops.
  const eagerness: f32 = rider.forward === 0 && !rider.player.isNone ? 0.5 : 3;
  const shortfallMs = rider.forward * topMs - board.velocity.dot(forward);
  const thrust = forward.scale(shortfallMs * eagerness).limit(THRUST_MS2);
  const grip = right.scale(-GRIP * board.velocity.dot(right));
  physics.push(board.entity, thrust.add(grip), board.massKg * dt);
}

/** Turns the deck, and keeps it level with the ground but for a lean into the turn. */
function balance(board: Boards, rider: Controls, groundUp: Vec3, dt: f32): void {
  const up = board.rotation.rotate(Vec3.UP);
  const wantedUp = groundUp.addScaled(board.rotation.rotate(Vec3.RIGHT), rider.right * LEAN);
  // Upside down there is no shortest way back, so it rolls.
  const righting = up.y > -0.5 ? up.cross(wantedUp) : board.rotation.rotate(Vec3.FORWARD);
  const wantedSpin = righting.scale(8).addScaled(groundUp, -rider.right * TURN_RADS);

  const change = board.rotation.inverse().rotate(wantedSpin.subtract(board.angularVelocity));
  const torque = new Vec3(change.x * INERTIA.x, change.y * INERTIA.y, change.z * INERTIA.z);
  physics.twist(board.entity, board.rotation.rotate(torque).scale(15 * dt));
}
