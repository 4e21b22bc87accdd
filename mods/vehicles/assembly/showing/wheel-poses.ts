import { Entity, Floats, present, Quat, Vec3 } from "modyard/sdk";
import { wheelAngleRad } from "../driving/steering";
import { hasWheel } from "../driving/wheels";
import { CarSpec } from "../specs/car-spec";

/** Further off than this, wheels are drawn where their class has them. */
export const WHEELS_SEEN_M: f32 = 70;

/** The product of two `Quat.around`s, for a fraction of their fuel. */
function rolledAndSteered(rolledRad: f32, steeredRad: f32): Quat {
  const rollSine = Mathf.sin(-rolledRad / 2);
  const rollCosine = Mathf.cos(rolledRad / 2);
  const sine = Mathf.sin(steeredRad / 2);
  const cosine = Mathf.cos(steeredRad / 2);
  return new Quat(cosine * rollSine, sine * rollCosine, -sine * rollSine, cosine * rollCosine);
}

export function poseWheels(
  car: Entity,
  spec: CarSpec,
  lostWheels: i32,
  steerRad: f32,
  dropsM: Floats,
  turnsRad: Floats,
): void {
  for (let index = 0; index < spec.wheels.length; index++) {
    if (hasWheel(lostWheels, index)) continue;
    const wheel = spec.wheels[index];
    const turn = rolledAndSteered(turnsRad.get(index), wheelAngleRad(spec, wheel, steerRad));
    const dropM = max(dropsM.get(index), wheel.restM - wheel.travelM);
    const hub = wheel.mount.point.addScaled(Vec3.DOWN, dropM);
    const offset = hub.subtract(turn.rotate(wheel.part.centre.point));
    present.posePart(car, wheel.part.name, offset, turn);
  }
}
