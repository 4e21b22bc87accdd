// How much work a shape gives the engine when something meets it. One unit is a box against a box.
import { type Bounds, boundsOf, boundsOfPoints, boundsOverlap, type Shape } from "./shape.ts";

/** A shape, or some of its hulls or triangles. */
export interface Region {
  bounds: Bounds;
  weight: number;
  inner: readonly Region[];
}

const POINTS_PER_UNIT = 16;
/** Triangles that follow each other in a mesh usually lie together. */
const TRIANGLES_PER_REGION = 16;
/** Two shapes of this weight are cheap however they meet. */
const PLAIN_WEIGHT = 2;

const regions = new WeakMap<Shape, Region>();

function hullRegion(points: Float32Array): Region {
  const weight = Math.ceil(points.length / 3 / POINTS_PER_UNIT);
  return { bounds: boundsOfPoints([points]), weight, inner: [] };
}

function triangleRegions(vertices: Float32Array, indices: Uint32Array): Region[] {
  const each = 3 * TRIANGLES_PER_REGION;
  return Array.from({ length: Math.ceil(indices.length / each) }, (_, region) => {
    const corners = [...indices.subarray(region * each, (region + 1) * each)];
    const points = corners.map((corner) => vertices.subarray(3 * corner, 3 * corner + 3));
    return { bounds: boundsOfPoints(points), weight: corners.length / 3, inner: [] };
  });
}

function innerOf(shape: Shape): Region[] {
  if (shape.kind === "hulls") return shape.pieces.map(hullRegion);
  return shape.kind === "trimesh" ? triangleRegions(shape.vertices, shape.indices) : [];
}

export function regionOf(shape: Shape): Region {
  const known = regions.get(shape);
  if (known) return known;
  const inner = innerOf(shape);
  const weight = inner.reduce((sum, region) => sum + region.weight, 0) || 1;
  const region = { bounds: boundsOf(shape), weight, inner };
  regions.set(shape, region);
  return region;
}

export function isIntricate(shape: Shape): boolean {
  return regionOf(shape).weight > PLAIN_WEIGHT;
}

/** The weight of what lies within bounds that are given in the shape's frame. */
export function weightWithin({ weight, inner }: Region, bounds: Bounds): number {
  if (inner.length === 0) return weight;
  let sum = 0;
  for (const region of inner) if (boundsOverlap(region.bounds, bounds)) sum += region.weight;
  return sum;
}
