// Plane geometry. A ring does not repeat its first corner.
import { distance, type Point } from "./frame.ts";
import type { Span } from "./pen.ts";
import { triangulate } from "./triangulate.ts";

export type Ring = readonly Point[];

/** Positive if the path turns anticlockwise, seen from above. */
function turning(a: Point, b: Point, c: Point): number {
  return (b[1] - a[1]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[1] - a[1]);
}

/** Positive if the ring runs anticlockwise, seen from above. */
export function signedArea(ring: Ring): number {
  let twice = 0;
  for (let n = 2; n < ring.length; n++) twice += turning(ring[0], ring[n - 1], ring[n]);
  return twice / 2;
}

export function edgesOf(ring: Ring): [Point, Point][] {
  return ring.map((corner, n) => [corner, ring[(n + 1) % ring.length]]);
}

export function lengthOf(line: readonly Point[]): number {
  return line.reduce((sum, point, n) => sum + (n > 0 ? distance(line[n - 1], point) : 0), 0);
}

export function extentOf(points: readonly Point[], measure: (point: Point) => number): Span {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of points.map(measure))
    [low, high] = [Math.min(low, value), Math.max(high, value)];
  return [low, high];
}

export function boundsOf(points: readonly Point[]): [x: Span, z: Span] {
  return [extentOf(points, ([x]) => x), extentOf(points, ([, z]) => z)];
}

export function centreOf(points: readonly Point[]): Point {
  const [x, z] = boundsOf(points);
  return [(x[0] + x[1]) / 2, (z[0] + z[1]) / 2];
}

/** Inside the outline and outside every hole. */
export function contains(rings: readonly Ring[], [x, z]: Point): boolean {
  let isInside = false;
  for (const [from, to] of rings.flatMap(edgesOf)) {
    if (from[1] <= z === to[1] <= z) continue;
    if (x < from[0] + ((z - from[1]) * (to[0] - from[0])) / (to[1] - from[1])) isInside = !isInside;
  }
  return isInside;
}

/** The part of a convex ring where `side`, a linear measure, is not negative. */
export function clipped(ring: Ring, side: (point: Point) => number): Point[] {
  return edgesOf(ring).flatMap(([from, to]) => {
    const kept = side(from) >= 0 ? [from] : [];
    return side(from) * side(to) < 0 ? [...kept, crossing(from, to, side)] : kept;
  });
}

/** Where a linear measure is zero between two points. */
export function crossing(from: Point, to: Point, side: (point: Point) => number): Point {
  const share = side(from) / (side(from) - side(to));
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** Mapped corners are a few centimetres out, so a dent this shallow still counts as straight. */
const STRAIGHT_M = 0.05;
const MAX_CONVEX_CORNERS = 24;

function isConvex(ring: Ring): boolean {
  return edgesOf(ring).every(([from, to]) =>
    ring.every((corner) => turning(from, to, corner) >= -STRAIGHT_M * distance(from, to)),
  );
}

/** Convex, anticlockwise rings that together cover a polygon whose outline is anticlockwise. */
export function convexPieces(rings: readonly Ring[]): Ring[] {
  const [outline, ...holes] = rings;
  if (holes.length === 0 && outline.length <= MAX_CONVEX_CORNERS && isConvex(outline))
    return [outline];
  const corners = rings.flat();
  const indices = triangulate(rings);
  return Array.from({ length: indices.length / 3 }, (_, n) =>
    indices.slice(3 * n, 3 * n + 3).map((index) => corners[index]),
  );
}

/** Cuts a convex ring until no piece is longer than `longestM` along either axis. */
export function cutDown(ring: Ring, longestM: number): Ring[] {
  const bounds = boundsOf(ring);
  const axis = bounds.findIndex(([low, high]) => high - low > longestM);
  if (axis < 0) return [ring];
  const middle = centreOf(ring)[axis];
  return [1, -1].flatMap((sign) =>
    cutDown(
      clipped(ring, (point) => sign * (point[axis] - middle)),
      longestM,
    ),
  );
}
