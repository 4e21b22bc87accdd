// Makes any cloud of points into one that Rapier can use, and quickly.
import { cross, dot, lengthOf, scale, subtract, type Vec3 } from "../../space/pose.ts";
import { hasHull } from "../engine/measure.ts";
import { MAX_HULL_POINTS, MIN_SIZE_M } from "../limits.ts";
import { withFourCorners } from "./broad-faces.ts";
import { boundsOfPoints } from "./shape.ts";

const STEPS = [-2, -1, 0, 1, 2];
/** From the middle of a cube to 98 points on its faces. */
const DIRECTIONS = STEPS.flatMap((x) =>
  STEPS.flatMap((y) => STEPS.map((z): Vec3 => [x, y, z])),
).filter((direction) => direction.some((lane) => Math.abs(lane) === 2));

function distinctPoints(lanes: ArrayLike<number>): Vec3[] {
  const points = new Map<string, Vec3>();
  for (let start = 0; start < lanes.length; start += 3) {
    const point: Vec3 = [lanes[start], lanes[start + 1], lanes[start + 2]];
    points.set(point.join(), point);
  }
  return [...points.values()];
}

function farthest(points: readonly Vec3[], reach: (point: Vec3) => number): Vec3 {
  let best = points[0];
  let bestReach = reach(best);
  for (const point of points) {
    const pointReach = reach(point);
    if (pointReach > bestReach) [best, bestReach] = [point, pointReach];
  }
  return best;
}

function outermost(points: readonly Vec3[]): Vec3[] {
  return [...new Set(DIRECTIONS.map((way) => farthest(points, (point) => dot(point, way))))];
}

/** The normal of the plane that the points lie in, which is zero if they lie in a line. */
function flatSide(points: readonly Vec3[]): Vec3 | undefined {
  const start = farthest(points, (point) => lengthOf(subtract(point, points[0])));
  const offsets = points.map((point) => subtract(point, start));
  const along = farthest(offsets, lengthOf);
  const across = farthest(offsets, (offset) => lengthOf(cross(along, offset)));
  const normal = cross(along, across);
  if (lengthOf(normal) <= (lengthOf(along) * MIN_SIZE_M) / 2) return [0, 0, 0];
  const unit = scale(normal, 1 / lengthOf(normal));
  const depth = (offset: Vec3): number => Math.abs(dot(offset, unit));
  return depth(farthest(offsets, depth)) < MIN_SIZE_M / 2 ? unit : undefined;
}

/** Rapier finds no hull for a box that is about a thousand times as long as it is wide. */
function cornersRound(points: Float32Array, leastM = MIN_SIZE_M): Float32Array {
  const { centre, halfDims } = boundsOfPoints([points]);
  const corners = Float32Array.from({ length: 24 }, (_, lane) => {
    const axis = lane % 3;
    const sign = (Math.floor(lane / 3) >> axis) & 1 ? 1 : -1;
    return centre[axis] + sign * Math.max(halfDims[axis], leastM / 2);
  });
  return hasHull(corners) ? corners : cornersRound(points, 2 * leastM);
}

/** Too many points are thinned out, a flat cloud is thickened, and a line becomes a box. */
function solidCloud(lanes: ArrayLike<number>): Float32Array {
  const distinct = distinctPoints(lanes);
  const points = distinct.length > MAX_HULL_POINTS ? outermost(distinct) : distinct;
  const side = flatSide(points);
  const sunk = side ? points.map((point) => subtract(point, scale(side, MIN_SIZE_M))) : [];
  const cloud = Float32Array.from([...points, ...sunk].flat());
  const isLine = side !== undefined && lengthOf(side) === 0;
  return !isLine && hasHull(cloud) ? cloud : cornersRound(cloud);
}

/** The hull of the points, as at most `most` pieces. */
export function hullPieces(lanes: ArrayLike<number>, most: number): Float32Array[] {
  const cloud = solidCloud(lanes);
  return withFourCorners(cloud, most)?.map(solidCloud) ?? [cloud];
}
