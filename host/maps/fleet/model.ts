// One vehicle's nodes, as they are drawn. Every node's own transform is the identity.
import { add, cross, scale, subtract, type Vec3 } from "../../../kernel/space/pose.ts";
import { linear, type Rgb } from "../mesh/colour.ts";
import type { Frame } from "../mesh/frame.ts";
import type { Paint } from "../mesh/materials.ts";
import { Mesh, type Surface } from "../mesh/mesh.ts";
import { fan, Pen, type Span, unit } from "../mesh/pen.ts";
import { ALL_SIDES, box, circle, closed } from "../mesh/shapes.ts";
import type { ModelNode } from "../mesh/write-glb.ts";
import { type Facet, loft } from "./skin.ts";

export function drawFacet(mesh: Mesh, { paint, corners }: Facet): void {
  const vertices = corners.map((corner) => ({
    ...corner,
    uv: [0, 0] as const,
    colour: paint.colour,
  }));
  mesh.add(paint.material, vertices, fan(corners.length));
}

/** Stores each vertex once. Nothing here has a texture. */
function shared({ positions, normals, colours, indices }: Surface): Surface {
  const surface: Surface = { positions: [], normals: [], uvs: [], colours: [], indices: [] };
  const known = new Map<string, number>();
  for (const index of indices) {
    const position = positions.slice(3 * index, 3 * index + 3);
    const normal = normals.slice(3 * index, 3 * index + 3);
    const colour = colours.slice(4 * index, 4 * index + 4);
    const key = [position, normal, colour].join();
    if (!known.has(key)) {
      known.set(key, known.size);
      surface.positions.push(...position);
      surface.normals.push(...normal);
      surface.colours.push(...colour);
    }
    surface.indices.push(known.get(key) as number);
  }
  return surface;
}

export class Model {
  /** Of its paint, unless a mod holds another on it. */
  readonly colour: Rgb;
  readonly #meshes = new Map<string, Mesh>();
  readonly #copies: ModelNode[] = [];

  constructor(hex: number) {
    this.colour = linear(hex);
  }

  pen(part: string): Pen {
    const mesh = this.#meshes.get(part) ?? new Mesh();
    this.#meshes.set(part, mesh);
    return new Pen(mesh);
  }

  add(facets: readonly Facet[]): void {
    for (const facet of facets) drawFacet(this.pen(facet.part).mesh, facet);
  }

  /** Shows a mesh in more places, and stores it once. */
  copy(part: string, mesh: Mesh, ...copies: Frame[]): void {
    this.#copies.push({ name: part, mesh, copies });
  }

  block(part: string, paint: Paint, x: Span, y: Span, z: Span): void {
    box(this.pen(part), paint, x, y, z, ALL_SIDES);
  }

  /** A round tube through some points. The radius may go from one value to another. */
  tube(part: string, paint: Paint, path: readonly Vec3[], radiusM: number | Span, sides = 6): void {
    const [first, last] = typeof radiusM === "number" ? [radiusM, radiusM] : radiusM;
    const overall = unit(subtract(path[path.length - 1], path[0]));
    const reference: Vec3 = Math.abs(overall[0]) > 0.7 ? [0, 1, 0] : [1, 0, 0];
    const rings = path.map((centre, n) => {
      const along = unit(subtract(path[n + 1] ?? centre, path[n - 1] ?? centre));
      const across = unit(cross(reference, along));
      const third = cross(across, along);
      const hereM = first + ((last - first) * n) / (path.length - 1);
      return closed(circle([0, 0], hereM, sides)).map(([a, b]) =>
        add(centre, add(scale(across, a), scale(third, b))),
      );
    });
    this.add(loft(rings, { part, paint }));
  }

  get nodes(): ModelNode[] {
    const own = [...this.#meshes].map(([name, mesh]) => ({ name, mesh }));
    const nodes = [...own, ...this.#copies];
    for (const { surfaces } of new Set(nodes.map(({ mesh }) => mesh))) {
      for (const [material, surface] of surfaces) surfaces.set(material, shared(surface));
    }
    return nodes;
  }
}
