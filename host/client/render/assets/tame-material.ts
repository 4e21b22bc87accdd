import {
  CustomBlending,
  type Material,
  MeshStandardMaterial,
  OneFactor,
  OneMinusSrcAlphaFactor,
  Texture,
  ZeroFactor,
} from "three";
import { MAX_GLOW } from "../limits.ts";

const names = new WeakMap<Material, string>();

/** What its model calls it, in lower case and without the ".001" that Blender gives a copy. */
export function nameOf(material: Material): string {
  return names.get(material) ?? "";
}

export function nameMaterial(material: Material, name: string): void {
  if (!names.has(material)) names.set(material, name.toLowerCase().replace(/\.\d{3}$/, ""));
}

/** Of leaves, railings and lettering. */
function smoothEdges(material: Material): void {
  material.alphaToCoverage = true;
  if (material.transparent) return;
  // The picture's alpha marks mirrors, so an edge's own must not be left in it.
  material.blending = CustomBlending;
  [material.blendSrc, material.blendDst] = [OneFactor, ZeroFactor];
  [material.blendSrcAlpha, material.blendDstAlpha] = [OneFactor, OneMinusSrcAlphaFactor];
}

/** Makes a model's material safe to draw. */
export function tameMaterial(material: Material): void {
  nameMaterial(material, String(material.name));
  // three.js pastes a material's name and its textures' channels into shader source, where a mod
  // could put a loop that hangs the card.
  material.name = "";
  for (const value of Object.values(material)) {
    if (value instanceof Texture && value.channel !== 1) value.channel = 0;
  }
  material.userData = {};
  if (material.alphaTest > 0) smoothEdges(material);
  if (!(material instanceof MeshStandardMaterial)) return;
  const brightest = Math.max(...material.emissive.toArray());
  material.emissiveIntensity = Math.min(material.emissiveIntensity, MAX_GLOW / brightest);
}
