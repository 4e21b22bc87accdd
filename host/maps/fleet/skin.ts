// A smooth surface that is lofted whole, and then cut into panels, glazing and lamps.
import { add, dot, scale, subtract, type Vec3 } from "../../../kernel/space/pose.ts";
import type { Paint } from "../mesh/materials.ts";
import { normalOf, unit } from "../mesh/pen.ts";
import type { Plane, Region } from "./regions.ts";

export interface Corner {
  position: Vec3;
  normal: Vec3;
}

export interface Finish {
  /** The node of the part that it comes off with. */
  part: string;
  paint: Paint;
}

export interface Facet extends Finish {
  corners: Corner[];
}

const ON_PLANE_M = 0.0005;
const GLOW_LIFT_M = 0.006;

function between(from: Vec3, to: Vec3, share: number): Vec3 {
  return add(from, scale(subtract(to, from), share));
}

function split(corners: Corner[], { normal, reachM }: Plane): [within: Corner[], beyond: Corner[]] {
  const heights = corners.map(({ position }) => dot(position, normal) - reachM);
  if (heights.every((height) => height < ON_PLANE_M)) return [corners, []];
  if (heights.every((height) => height > -ON_PLANE_M)) return [[], corners];
  const [within, beyond]: Corner[][] = [[], []];
  for (const [n, from] of corners.entries()) {
    const next = (n + 1) % corners.length;
    (heights[n] < 0 ? within : beyond).push(from);
    if (heights[n] < 0 === heights[next] < 0) continue;
    const share = heights[n] / (heights[n] - heights[next]);
    const crossing = {
      position: between(from.position, corners[next].position, share),
      normal: unit(between(from.normal, corners[next].normal, share)),
    };
    within.push(crossing);
    beyond.push(crossing);
  }
  return [within, beyond];
}

/** Undefined if the region misses the facet, which then stays in one piece. */
function carve(facet: Facet, region: Region): { piece: Facet; offcuts: Facet[] } | undefined {
  const offcuts: Facet[] = [];
  let { corners } = facet;
  for (const plane of region) {
    const [within, beyond] = split(corners, plane);
    if (within.length === 0) return undefined;
    if (beyond.length > 0) offcuts.push({ ...facet, corners: beyond });
    corners = within;
  }
  return { piece: { ...facet, corners }, offcuts };
}

/** Joins rows of points, shading smoothly. As `band` does, it faces out from rows that run anticlockwise. */
export function loft(rows: readonly (readonly Vec3[])[], finish: Finish): Facet[] {
  const normals = new Map<string, Vec3>();
  const keyOf = (point: Vec3): string => point.map((m) => Math.round(m * 1e4) + 0).join();
  const quads = rows
    .slice(1)
    .flatMap((row, n) =>
      row.slice(1).map((_, at) => [rows[n][at], rows[n][at + 1], row[at + 1], row[at]]),
    );
  const faces = quads
    .map((quad) => [...new Map(quad.map((point) => [keyOf(point), point])).values()])
    .filter((face) => face.length >= 3);
  for (const face of faces) {
    for (const key of face.map(keyOf)) {
      normals.set(key, add(normals.get(key) ?? [0, 0, 0], normalOf(face)));
    }
  }
  const cornerAt = (position: Vec3): Corner => ({
    position,
    normal: unit(normals.get(keyOf(position)) as Vec3),
  });
  return faces.map((face) => ({ ...finish, corners: face.map(cornerAt) }));
}

export function flipped([x, y, z]: Vec3): Vec3 {
  return [-x, y, z];
}

export function middleOf({ corners }: Facet): Vec3 {
  return scale(corners.map(({ position }) => position).reduce(add), 1 / corners.length);
}

export class Skin {
  facets: Facet[];

  constructor(facets: Facet[]) {
    this.facets = facets;
  }

  /** Gives what is in the region another paint or part. With `only`, other paints are passed over. */
  cut(region: Region, change: Partial<Finish>, only?: Paint): void {
    this.#replace(region, (piece) => [{ ...piece, ...change }], only);
  }

  open(region: Region): void {
    this.#replace(region, () => []);
  }

  /** A lens, under a film of `glow` that shows only while the lamp is lit. */
  lamp(region: Region, lens: Paint, glow: Paint): void {
    const lifted = ({ position, normal }: Corner): Corner => ({
      position: add(position, scale(normal, GLOW_LIFT_M)),
      normal,
    });
    this.#replace(region, (piece) => [
      { ...piece, paint: lens },
      { ...piece, paint: glow, corners: piece.corners.map(lifted) },
    ]);
  }

  /** Moves whole facets from one part to others, which suits parts that never come apart. */
  divide(from: string, partOf: (middle: Vec3, facet: Facet) => string): void {
    for (const facet of this.facets) {
      if (facet.part === from) facet.part = partOf(middleOf(facet), facet);
    }
  }

  /** Adds a left half to a right one. "DoorR" becomes "DoorL". */
  mirror(): void {
    const left = this.facets.map(({ part, paint, corners }) => ({
      part: part.replace(/R(?![a-z])/, "L"),
      paint,
      corners: corners
        .map(({ position, normal }) => ({ position: flipped(position), normal: flipped(normal) }))
        .reverse(),
    }));
    this.facets.push(...left);
  }

  #replace(region: Region, remake: (piece: Facet) => Facet[], only?: Paint): void {
    this.facets = this.facets.flatMap((facet) => {
      const carved = only && facet.paint !== only ? undefined : carve(facet, region);
      return carved ? [...carved.offcuts, ...remake(carved.piece)] : [facet];
    });
  }
}
