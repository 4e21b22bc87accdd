import type { Vec3 } from "../../../kernel/space/pose.ts";
import type { Rgb } from "./colour.ts";
import { rounded } from "./frame.ts";
import type { MaterialName } from "./materials.ts";

export interface Vertex {
  position: Vec3;
  normal: Vec3;
  uv: readonly [number, number];
  colour: Rgb;
  alpha?: number;
}

/** The triangles of one material, as glTF stores them. */
export interface Surface {
  positions: number[];
  /** Signed bytes. */
  normals: number[];
  uvs: number[];
  /** RGBA bytes. */
  colours: number[];
  indices: number[];
}

/** Rounding to a power of two leaves a float's low bytes zero, and so halves the zip. */
const STEPS = 1024;

export class Mesh {
  readonly surfaces = new Map<MaterialName, Surface>();

  add(material: MaterialName, vertices: readonly Vertex[], indices: readonly number[]): void {
    if (indices.length === 0) return;
    const surface = this.#surfaceOf(material);
    const first = surface.positions.length / 3;
    for (const { position, normal, uv, colour, alpha = 1 } of vertices) {
      for (const value of position) surface.positions.push(rounded(value, STEPS));
      for (const value of normal) surface.normals.push(Math.round(value * 127));
      for (const value of uv) surface.uvs.push(rounded(value, STEPS));
      for (const value of colour) surface.colours.push(Math.round(Math.min(1, value) * 255));
      surface.colours.push(Math.round(alpha * 255));
    }
    for (const index of indices) surface.indices.push(first + index);
  }

  #surfaceOf(material: MaterialName): Surface {
    const known = this.surfaces.get(material);
    if (known) return known;
    const surface = { positions: [], normals: [], uvs: [], colours: [], indices: [] };
    this.surfaces.set(material, surface);
    return surface;
  }
}
