import { present, Vec3 } from "modyard/sdk";
import { Fields, Shown } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { REVERSE } from "../specs/drivetrain-spec";

const DUSK_LUX: f32 = 200;
/** Of the brake lights' brightness. */
const SIDE_LIGHTS: f32 = 0.25;
const WHITE = new Vec3(1, 0.93, 0.8);
const DIPPED = new Vec3(0, -0.14, -1);
const RED = new Vec3(1, 0.03, 0.02);

/** Headlamps come on by themselves after dark, and the driver's switch does the opposite. */
export function shineLamps(car: Shown, spec: CarSpec): void {
  const isDark = Fields.ambientLight.sample(car.position) < DUSK_LUX;
  const isLit = isDark !== car.isLightSwitched;
  const overhangM: f32 = 0.45 * spec.wheelbaseM;
  const behind = pointOn(car, 0, 0.7, spec.rearZ + overhangM);
  const isBraking = car.brake > 0;
  const isReversing = car.gear === REVERSE;
  if (!isLit && !isBraking && !isReversing) return;
  present.follow(car.entity);
  if (isLit) present.glow(car.entity, "head");
  if (isBraking || isLit) present.glow(car.entity, "tail", isBraking ? 1 : SIDE_LIGHTS);
  if (isReversing) present.glow(car.entity, "reverse");

  if (isLit) shineAhead(car, spec.frontZ - overhangM, spec.leans);
  if (isBraking) present.light(behind, RED, 8, 5);
  else if (isReversing) present.light(behind, WHITE, 6, 6);
  else if (isLit) present.light(behind, RED, 2, 3);
}

function shineAhead(car: Shown, noseZ: f32, isSingle: bool): void {
  const heading = car.rotation.rotate(DIPPED);
  for (let side: f32 = isSingle ? 0 : -1; side <= 1; side += 2) {
    const lamp = pointOn(car, 0.6 * side, 0.75, noseZ);
    present.beam(lamp, heading, WHITE, isSingle ? 1500 : 4000, 45, 50);
  }
}

function pointOn(car: Shown, x: f32, y: f32, z: f32): Vec3 {
  return car.position.add(car.rotation.rotate(new Vec3(x, y, z)));
}
