// Rapier makes contacts from only the first four corners of a hull's face. So a barrel stands on a
// sliver of its base and falls over, and a crate on a pavement with round corners rocks for ever.
// Here the faces that things rest on, those square to an axis, are reshaped to have four corners.
import type { Vec3 } from "../../space/pose.ts";
import { vectorAt } from "../../space/pose.ts";

/** A point, and where it is in the plane of a face. */
interface Corner {
  point: Vec3;
  u: number;
  v: number;
}

const MAX_CORNERS = 4;
const FLAT_M = 1e-4;
/** Rapier joins faces that are within about 0.026 of each other in slope. */
const BEVEL_SLOPE = 0.04;
const MAX_BEVEL_M = 0.02;
const MAX_BEVEL_SHARE = 0.25;
const Y = 1;

/** Twice the triangle's area, which is positive if it turns left. */
function turnOf(a: Corner, b: Corner, c: Corner): number {
  return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

/** Half of a convex outline, without its last corner. */
function chainOf(sorted: readonly Corner[]): Corner[] {
  const chain: Corner[] = [];
  for (const corner of sorted) {
    while (
      chain.length > 1 &&
      turnOf(chain[chain.length - 2], chain[chain.length - 1], corner) <= 0
    ) {
      chain.pop();
    }
    chain.push(corner);
  }
  return chain.slice(0, -1);
}

/** The points that reach farthest along an axis, and the outline of them, turning left. */
function faceOf(points: readonly Vec3[], axis: number, side: number) {
  const reaches = points.map((point) => side * point[axis]);
  const reachM = Math.max(...reaches);
  const members = points.filter((_, index) => reaches[index] >= reachM - FLAT_M);
  const sorted = members
    .map((point) => ({ point, u: point[(axis + 1) % 3], v: point[(axis + 2) % 3] }))
    .sort((a, b) => a.u - b.u || a.v - b.v);
  const outline = [...chainOf(sorted), ...chainOf([...sorted].reverse())];
  return { members, outline, thicknessM: reachM - Math.min(...reaches) };
}

function moved(point: Vec3, axis: number, metres: number): Vec3 {
  const [x, y, z] = point.map((lane, index) => (index === axis ? lane + metres : lane));
  return [x, y, z];
}

/** How far outside a convex outline the corner lies. */
function distanceOutside(outline: readonly Corner[], corner: Corner): number {
  const distances = outline.map((from, index) => {
    const to = outline[(index + 1) % outline.length];
    const [u, v] = [to.u - from.u, to.v - from.v];
    return -turnOf(from, to, corner) / Math.sqrt(u * u + v * v);
  });
  return Math.max(0, ...distances);
}

/** Leaves four well-spread corners of the face as feet, and draws the others in, if not by much. */
function bevelled(points: Vec3[], axis: number, side: number): Vec3[] {
  const { members, outline, thicknessM } = faceOf(points, axis, side);
  if (outline.length <= MAX_CORNERS) return points;
  const feet = [0, 1, 2, 3].map((foot) => outline[Math.floor((foot * outline.length) / 4)]);
  const depthsM = outline.map((corner) => BEVEL_SLOPE * distanceOutside(feet, corner));
  if (Math.max(...depthsM) > Math.min(MAX_BEVEL_M, MAX_BEVEL_SHARE * thicknessM)) return points;
  const rim = outline.map(({ point }, index) => moved(point, axis, -side * depthsM[index]));
  return [...points.filter((point) => !members.includes(point)), ...rim];
}

/** An upright prism as strips with four corners each. Undefined for anything else. */
function stripsOf(points: readonly Vec3[]): Vec3[][] | undefined {
  const [top, bottom] = [faceOf(points, Y, 1), faceOf(points, Y, -1)];
  const { outline, thicknessM } = top;
  const isUpright =
    top.members.length + bottom.members.length === points.length &&
    bottom.outline.length === outline.length &&
    bottom.outline.every(({ u, v }, index) => u === outline[index].u && v === outline[index].v);
  if (outline.length <= MAX_CORNERS || !isUpright) return undefined;
  return Array.from({ length: Math.ceil(outline.length / 2) - 1 }, (_, strip) => {
    const last = outline.length - 1;
    const corners = [...new Set([strip, strip + 1, last - strip - 1, last - strip])];
    const above = corners.map((corner) => outline[corner].point);
    return [...above, ...above.map((point) => moved(point, Y, -thicknessM))];
  });
}

function pointsIn(cloud: Float32Array): Vec3[] {
  return Array.from({ length: cloud.length / 3 }, (_, index) => vectorAt(cloud, 3 * index));
}

/** At most `most` clouds that together fill the same space, to within 2 cm; or no change. */
export function withFourCorners(cloud: Float32Array, most: number): number[][] | undefined {
  const points = pointsIn(cloud);
  const strips = bevelled(points, Y, 1) === points ? stripsOf(points) : undefined;
  if (strips && strips.length <= most) return strips.map((strip) => strip.flat());
  let reshaped = points;
  for (const axis of [Y, 0, 2]) reshaped = bevelled(bevelled(reshaped, axis, -1), axis, 1);
  return reshaped === points ? undefined : [reshaped.flat()];
}
