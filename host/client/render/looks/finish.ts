// The materials that a mod can reach while a world runs, which a model marks by their names.
import { Color, type Material, type Matrix4, MeshBasicMaterial } from "three";
import type { Colour, Held } from "../../../../kernel/present/effects.ts";
import { nameMaterial, nameOf } from "../assets/tame-material.ts";
import type { Batches, Copy } from "../batches.ts";
import { MAX_DENTS } from "../limits.ts";
import type { Placed } from "../motion/things.ts";
import type { Shape } from "./bake.ts";
import type { Look } from "./look.ts";

export type Dent = Extract<Held, { kind: "dent" }>;

export const PAINT = "paint";
const GLOW_PREFIX = "glow-";
/** It burns with the class's own `light`, unless a mod holds it. */
const OWN_GLOW = "glow-light";
/** Of a glow at full strength, where the sky is about 1. */
const BRIGHTNESS = 3;

/** What mods are holding on one thing's surface. */
export class Finish {
  colour: Colour | undefined;
  livery: string | undefined;
  readonly dents: Dent[] = [];
  /** Strengths, by the material's whole name. */
  readonly glows = new Map<string, number>();

  hold(effect: Extract<Held, { kind: "paint" | "dent" | "glow" }>): void {
    if (effect.kind === "glow") this.glows.set(GLOW_PREFIX + effect.name, effect.strength);
    else if (effect.kind === "paint") {
      this.colour = effect.colour ?? this.colour;
      this.livery = effect.livery ?? this.livery;
    } else if (effect.radiusM > 0 && this.dents.length < MAX_DENTS) this.dents.push(effect);
  }
}

const tint = new Color();
const twinShapes = new WeakMap<Shape, Shape>();
const twinMaterials = new WeakMap<Material, Material>();

function whitened(material: Material): Material {
  const twin = material.clone() as MeshBasicMaterial;
  twin.color.set(0xffffff);
  nameMaterial(twin, PAINT);
  return twin;
}

function unlit(material: Material): Material {
  const { color, map, vertexColors, side, transparent, opacity } = material as MeshBasicMaterial;
  return new MeshBasicMaterial({ color, map, vertexColors, side, transparent, opacity });
}

/** The same triangles in a material that takes each copy's tint, so that all colours are one call. */
function twinOf(shape: Shape, remake: (material: Material) => Material): Shape {
  const known = twinShapes.get(shape);
  if (known) return known;
  const material = twinMaterials.get(shape.material) ?? remake(shape.material);
  twinMaterials.set(shape.material, material);
  const twin = { geometry: shape.geometry, material };
  twinShapes.set(shape, twin);
  return twin;
}

function hasPaint({ levels }: Look): boolean {
  return levels[0].shapes.some((part) => part.some(({ material }) => nameOf(material) === PAINT));
}

export function addFinished(
  batches: Batches,
  shape: Shape,
  matrix: Matrix4,
  copy: Copy,
  { finish, lampLevel, look }: Placed,
): void {
  const name = nameOf(shape.material);
  if (name.startsWith(GLOW_PREFIX)) {
    const strength = finish?.glows.get(name) ?? (name === OWN_GLOW ? lampLevel : 0);
    if (!strength) return;
    batches.add(twinOf(shape, unlit), matrix, { tint: tint.setScalar(BRIGHTNESS * strength) });
  } else if (name === PAINT && finish?.colour) {
    batches.add(twinOf(shape, whitened), matrix, { ...copy, tint: tint.setRGB(...finish.colour) });
  } else if (finish?.colour && look && !hasPaint(look)) {
    const twin = twinOf(shape, (material) => material.clone());
    batches.add(twin, matrix, { ...copy, tint: tint.setRGB(...finish.colour) });
  } else batches.add(shape, matrix, copy);
}
