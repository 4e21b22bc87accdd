import type { Vec3 } from "../../../kernel/space/pose.ts";
import { linear, type Rgb } from "./colour.ts";

interface Material {
  /** The size of one repeat of its texture. An atlas has none. */
  repeatM?: number;
  roughness: number;
  /** Its texture has holes. */
  isCutOut?: boolean;
  /** For a skin with no thickness, which is seen from within too. */
  isTwoSided?: boolean;
  opacity?: number;
}

const TABLE = {
  brick: { repeatM: 2.7, roughness: 0.95 },
  ashlar: { repeatM: 3.6, roughness: 0.9 },
  slate: { repeatM: 3.6, roughness: 0.6 },
  plain: { repeatM: 2, roughness: 0.8 },
  asphalt: { repeatM: 5, roughness: 0.85 },
  flags: { repeatM: 3.6, roughness: 0.9 },
  setts: { repeatM: 2.4, roughness: 0.75 },
  gravel: { repeatM: 2, roughness: 1 },
  grass: { repeatM: 5, roughness: 1 },
  water: { repeatM: 16, roughness: 0.25 },
  /** Water that the client moves with the tide. */
  river: { roughness: 0.25 },
  glazing: { roughness: 0.4 },
  foliage: { roughness: 1, isCutOut: true },
  lettering: { roughness: 0.6, isCutOut: true },
  /** Vertex colours alone, for props. */
  smooth: { roughness: 0.55 },
  /** The client knows this name and those that start with "glow-". */
  paint: { roughness: 0.27, isTwoSided: true },
  fittings: { roughness: 0.5, isTwoSided: true },
  glass: { roughness: 0.06, opacity: 0.62 },
  "glow-light": { roughness: 1 },
  "glow-head": { roughness: 1 },
  "glow-tail": { roughness: 1 },
  "glow-reverse": { roughness: 1 },
} satisfies Record<string, Material>;

export type MaterialName = keyof typeof TABLE;
export const MATERIALS: Record<MaterialName, Material> = TABLE;

export interface Paint {
  material: MaterialName;
  /** Multiplies the texture. */
  colour: Rgb;
  /** Baked light at a point in the pen's frame, from 0 to 1. */
  shade?: (point: Vec3) => number;
}

export function paint(material: MaterialName, hex = 0xffffff): Paint {
  return { material, colour: linear(hex) };
}

export function shaded(base: Paint, shade: number | ((point: Vec3) => number)): Paint {
  const extra = typeof shade === "number" ? (): number => shade : shade;
  return { ...base, shade: (point) => extra(point) * (base.shade?.(point) ?? 1) };
}

/** Darker towards y = 0, where less of the sky is seen, and at full strength from `clearM` up. */
export function grounded(base: Paint, clearM = 1.5): Paint {
  return shaded(base, ([, y]) => 0.58 + 0.42 * Math.min(1, Math.max(0, y / clearM)));
}

/** A part of an atlas, in fractions of its size from the top left. */
export interface Picture {
  material: MaterialName;
  area: readonly [left: number, top: number, right: number, bottom: number];
  /** For its vertices. Below 1, it tells the client of a window that lights or of leaves that fall. */
  alpha?: number;
}
