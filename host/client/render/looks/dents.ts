// Pushes a mesh in. Triangles near a dent are split first, so that even a box shows one.
import {
  BufferGeometry,
  Triangle as Face,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Line3,
  MathUtils,
  Vector3,
} from "three";
import type { Dent } from "./finish.ts";

/** A dent is this many triangles from its middle to its rim. */
const EDGES_PER_RADIUS = 4;
const FINEST_M = 0.06;
/** Ripples, as a share of the push, make it crumpled and not merely hollow. */
const CRUMPLE = 0.3;
const RIPPLES_PER_M = new Vector3(13, 19, 16);
/** Moved this far, a surface has lost its smooth shading. */
const CREASED_AT_M = 0.04;

/** Every attribute's numbers in a row: position, normal, and then the rest. */
type Corner = number[];
type Triangle = [Corner, Corner, Corner];

/** How many more triangles may be made. */
export interface Splits {
  left: number;
}

const [edge, point, nearest] = [new Line3(), new Vector3(), new Vector3()];

/** 0 if it need not be split. It depends on the edge alone, so neighbours split alike and leave no crack. */
function excessOf(from: Corner, to: Corner, dents: readonly Dent[]): number {
  edge.start.fromArray(from);
  edge.end.fromArray(to);
  const lengthM = edge.distance();
  const isCoarse = ({ point: middle, radiusM }: Dent): boolean => {
    if (lengthM <= Math.max(FINEST_M, radiusM / EDGES_PER_RADIUS)) return false;
    const awayM = edge
      .closestPointToPoint(point.fromArray(middle), true, nearest)
      .distanceTo(point);
    // Half the length more finds a dent in the middle of a large triangle.
    return awayM < radiusM + lengthM / 2;
  };
  return dents.some(isCoarse) ? lengthM : 0;
}

/** Splits in place, every triangle in turn, so that running out leaves the mesh evenly coarse. */
function refine(triangles: Triangle[], dents: readonly Dent[], splits: Splits): Triangle[] {
  const done: Triangle[] = [];
  for (const triangle of triangles) {
    const excesses = triangle.map((from, n) => excessOf(from, triangle[(n + 1) % 3], dents));
    const longest = excesses.indexOf(Math.max(...excesses));
    if (excesses[longest] === 0 || splits.left <= 0) {
      done.push(triangle);
      continue;
    }
    splits.left--;
    const [from, to, apex] = [0, 1, 2].map((step) => triangle[(longest + step) % 3]);
    const middle = from.map((value, lane) => (value + to[lane]) / 2);
    triangles.push([from, middle, apex], [middle, to, apex]);
  }
  return done;
}

function shiftAt(corner: Corner, dents: readonly Dent[]): Vector3 {
  const shift = new Vector3();
  const { x, y, z } = nearest.fromArray(corner).multiply(RIPPLES_PER_M);
  const ripple = Math.sin(x + z) * Math.cos(y - z);
  nearest.fromArray(corner);
  for (const { point: middle, push, radiusM } of dents) {
    const share = 1 - MathUtils.smoothstep(nearest.distanceTo(point.fromArray(middle)), 0, radiusM);
    const crumpled = share + 4 * CRUMPLE * ripple * share * (1 - share);
    shift.addScaledVector(point.fromArray(push), crumpled);
  }
  return shift;
}

/** Gives each triangle corners of its own, since a crease shades its two sides differently. */
function displace(triangles: Triangle[], dents: readonly Dent[], lanes: number): Float32Array {
  const rows = new Float32Array(3 * triangles.length * lanes);
  const [face, flat, normal] = [new Face(), new Vector3(), new Vector3()];
  const places = [face.a, face.b, face.c];
  for (const [rank, triangle] of triangles.entries()) {
    const shifts = triangle.map((corner) => shiftAt(corner, dents));
    for (let n = 0; n < 3; n++) places[n].fromArray(triangle[n]).add(shifts[n]);
    face.getNormal(flat);
    for (let n = 0; n < 3; n++) {
      const row = (3 * rank + n) * lanes;
      const creased = Math.min(0.9, shifts[n].length() / CREASED_AT_M);
      rows.set(triangle[n], row);
      places[n].toArray(rows, row);
      normal
        .fromArray(triangle[n], 3)
        .lerp(flat, creased)
        .normalize()
        .toArray(rows, row + 3);
    }
  }
  return rows;
}

/** The geometry is one that `bake` made. It is given back if no dent reaches it. */
export function dented(
  geometry: BufferGeometry,
  all: readonly Dent[],
  splits: Splits,
): BufferGeometry {
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  const awayM = (dent: Dent): number =>
    geometry.boundingBox?.distanceToPoint(point.set(...dent.point)) ?? 0;
  const dents = all.filter((dent) => awayM(dent) < dent.radiusM);
  if (dents.length === 0) return geometry;

  const { index, attributes } = geometry;
  const names = [...new Set(["position", "normal", ...Object.keys(attributes)])];
  const corners = Array.from({ length: attributes.position.count }, (): Corner => []);
  for (const name of names) {
    const { array, itemSize } = attributes[name];
    for (let n = 0; n < array.length; n++) corners[Math.floor(n / itemSize)].push(array[n]);
  }
  const at = (n: number): Corner => corners[index?.getX(n) ?? n];
  const triangles = Array.from(
    { length: (index?.count ?? corners.length) / 3 },
    (_, n): Triangle => [at(3 * n), at(3 * n + 1), at(3 * n + 2)],
  );
  const lanes = corners[0].length;
  const rows = new InterleavedBuffer(
    displace(refine(triangles, dents, splits), dents, lanes),
    lanes,
  );

  const made = new BufferGeometry();
  let lane = 0;
  for (const name of names) {
    const { itemSize } = attributes[name];
    made.setAttribute(name, new InterleavedBufferAttribute(rows, itemSize, lane));
    lane += itemSize;
  }
  return made;
}
