// The parameters that presentation and widgets share, and how their values are made fit to show.
import { WORLD_RADIUS_M } from "../../kernel/formats/space.ts";
import type { Colour } from "../../kernel/present/effects.ts";
import { NO_ROTATION, normalise, type Quat, type Vec3 } from "../../kernel/space/pose.ts";

type Float = readonly [name: string, type: "f32"];

export function triple(x: string, y: string, z: string): readonly [Float, Float, Float] {
  return [
    [x, "f32"],
    [y, "f32"],
    [z, "f32"],
  ];
}

export const POSITION = triple("x", "y", "z");
export const COLOUR = triple("red", "green", "blue");

/** A look is not worth a fault, so a value out of range is brought into it, and NaN to the low end. */
export function within(value: number, low: number, high: number): number {
  return value >= low ? Math.min(value, high) : low;
}

function inWorld(metres: number): number {
  return within(metres, -WORLD_RADIUS_M, WORLD_RADIUS_M);
}

export function point(x: number, y: number, z: number): Vec3 {
  return [inWorld(x), inWorld(y), inWorld(z)];
}

export function direction(x: number, y: number, z: number): Vec3 {
  const length = Math.sqrt(x * x + y * y + z * z);
  return length > 0 && Number.isFinite(length) ? [x / length, y / length, z / length] : [0, 1, 0];
}

export function rotation(...lanes: [number, number, number, number]): Quat {
  const unit = normalise(lanes);
  return unit.every(Number.isFinite) ? unit : NO_ROTATION;
}

export function colour(red: number, green: number, blue: number): Colour {
  return [within(red, 0, 1), within(green, 0, 1), within(blue, 0, 1)];
}

export function loudness(gain: number, pitch: number): { gain: number; pitch: number } {
  return { gain: within(gain, 0, 1), pitch: within(pitch, 0.1, 4) };
}
