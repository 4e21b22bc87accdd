// Finds what shines: classes with a `light`, and the lights that mods hold.
import { MathUtils, Matrix4, Vector3 } from "three";
import type { Colour, Held } from "../../../../kernel/present/effects.ts";
import { MAX_LIGHT_RANGE_M } from "../limits.ts";
import type { Placed } from "../motion/things.ts";

export const MAX_LAMPS = 512;
const LAMP_SIGHT_M = 250;
const MAX_CANDELAS = 10_000;

export interface Lamp {
  position: Vector3;
  colour: Colour;
  candelas: number;
  rangeM: number;
  cone?: { direction: Vector3; halfAngleRad: number };
}

function coneOf(direction: Vector3, angleDeg: number): NonNullable<Lamp["cone"]> {
  return { direction, halfAngleRad: MathUtils.degToRad(Math.max(angleDeg, 1) / 2) };
}

function lampOn(placed: Placed, tick: number, viewpoint: Vector3): Lamp | undefined {
  const { look, root, lampLevel } = placed;
  const light = look?.source.components?.light;
  if (!look || !light || !root.hasPose || lampLevel === 0) return undefined;
  if (root.at(tick).position.distanceTo(viewpoint) > LAMP_SIGHT_M + look.radiusM) return undefined;
  const { colour = [1, 1, 1], lumens = 800, rangeM = 15, coneDeg = 90 } = light;
  const part = Math.max(0, look.source.parts?.findIndex(({ name }) => name === light.part) ?? 0);
  const frame = placed.matrixOf(part, tick, new Matrix4()).clone();
  frame.multiply(look.partFrames[part] ?? new Matrix4());
  const position = new Vector3(...(light.offset ?? [0, 0, 0])).applyMatrix4(frame);
  const direction = new Vector3(...(light.direction ?? [0, -1, 0])).transformDirection(frame);
  const cone = light.type === "spot" ? coneOf(direction, coneDeg) : undefined;
  const steradians = 2 * Math.PI * (1 - Math.cos(cone?.halfAngleRad ?? Math.PI));
  return { position, colour, candelas: (lumens * lampLevel) / steradians, rangeM, cone };
}

function heldLamp(effect: Held): Lamp | undefined {
  if (effect.kind !== "light") return undefined;
  const { position, colour, intensity, rangeM } = effect;
  const cone = effect.cone && coneOf(new Vector3(...effect.cone.direction), effect.cone.angleDeg);
  return { position: new Vector3(...position), colour, candelas: intensity, rangeM, cone };
}

/** Nearest first. Those at the edge of sight are dimmed, so that none pops. */
export function lampsNear(
  viewpoint: Vector3,
  things: Iterable<Placed>,
  held: readonly Held[],
  tick: number,
): Lamp[] {
  const seen: { lamp: Lamp; distanceM: number }[] = [];
  const note = (lamp: Lamp | undefined): void => {
    if (!lamp) return;
    const distanceM = lamp.position.distanceTo(viewpoint);
    const share = 1 - MathUtils.smoothstep(distanceM, 0.8 * LAMP_SIGHT_M, LAMP_SIGHT_M);
    lamp.candelas = share * Math.min(lamp.candelas, MAX_CANDELAS);
    lamp.rangeM = Math.min(lamp.rangeM, MAX_LIGHT_RANGE_M);
    if (lamp.candelas > 0 && lamp.rangeM > 0) seen.push({ lamp, distanceM });
  };
  for (const placed of things) note(lampOn(placed, tick, viewpoint));
  for (const effect of held) note(heldLamp(effect));
  seen.sort((a, b) => a.distanceM - b.distanceM);
  return seen.slice(0, MAX_LAMPS).map(({ lamp }) => lamp);
}
