// Flocking after Craig Reynolds's boids: keep apart, fly alike, and stay together.
import { Quat, Vec3 } from "modyard/sdk";
import { Gulls, Transform } from "./generated";

export const ROOST = new Vec3(0, 18, 0);

const SIGHT_M: f32 = 12;
const PERSONAL_SPACE_M: f32 = 2.5;
const MIN_SPEED_MS: f32 = 5;
const MAX_SPEED_MS: f32 = 12;
const MAX_TURN_MS2: f32 = 25;
const LOWEST_M: f32 = 0.3;

const SEPARATION: f32 = 30;
const ALIGNMENT: f32 = 0.8;
const COHESION: f32 = 0.3;
const HOMING: f32 = 0.15;
const PURSUIT: f32 = 6;

function flocking(gulls: Gulls): Vec3 {
  const position = gulls.position;
  let steering = ROOST.subtract(position).scale(HOMING);
  let pull = Vec3.ZERO;
  let neighbours: f32 = 0;
  for (let index = 0; index < gulls.length; index++) {
    const other = gulls.at(index);
    const offset = other.position.subtract(position);
    const distanceM = offset.length;
    if (distanceM === 0 || distanceM > SIGHT_M) continue;
    neighbours += 1;
    pull = pull.addScaled(offset, COHESION).addScaled(other.velocity, ALIGNMENT);
    if (distanceM < PERSONAL_SPACE_M) {
      steering = steering.addScaled(offset, -SEPARATION / (distanceM * distanceM));
    }
  }
  if (neighbours === 0) return steering;
  return steering.addScaled(pull, 1 / neighbours).addScaled(gulls.velocity, -ALIGNMENT);
}

function diving(gulls: Gulls): Vec3 {
  const towards = Transform.of(gulls.target).position.subtract(gulls.position);
  return towards.normalised().scale(MAX_SPEED_MS).subtract(gulls.velocity).scale(PURSUIT);
}

export function fly(gulls: Gulls, dt: f32): void {
  while (gulls.next()) {
    const steering = gulls.target.isNone ? flocking(gulls) : diving(gulls);
    let velocity = gulls.velocity.addScaled(steering.limit(MAX_TURN_MS2), dt).limit(MAX_SPEED_MS);
    if (velocity.length < MIN_SPEED_MS) velocity = velocity.normalised().scale(MIN_SPEED_MS);
    gulls.velocity = velocity;
    gulls.position = gulls.position.addScaled(velocity, dt);
    gulls.positionY = Mathf.max(gulls.positionY, LOWEST_M);
    gulls.rotation = Quat.facing(velocity);
  }
}
