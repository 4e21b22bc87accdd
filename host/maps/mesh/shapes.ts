// Solid shapes, drawn face by face.
import { add, cross, scale, subtract, type Vec3 } from "../../../kernel/space/pose.ts";
import { distance, type Point, yawAlong } from "./frame.ts";
import type { Paint } from "./materials.ts";
import { type Pen, type Span, unit } from "./pen.ts";

/** Front, right, back, left, top and underside. */
type Side = "f" | "r" | "b" | "l" | "t" | "u";
export const ALL_SIDES = "frbltu";

/** Anticlockwise from above, starting at the front left. */
export function rectangle([left, right]: Span, [back, front]: Span): Point[] {
  return [
    [left, front],
    [right, front],
    [right, back],
    [left, back],
  ];
}

export function around(centre: number, width: number): Span {
  return [centre - width / 2, centre + width / 2];
}

export function atHeight(ring: readonly Point[], y: number): Vec3[] {
  return ring.map(([x, z]) => [x, y, z]);
}

/** Anticlockwise from above. */
export function circle([x, z]: Point, radiusM: number, sides: number): Point[] {
  return Array.from({ length: sides }, (_, n) => {
    const angle = (2 * Math.PI * (n + 0.5)) / sides;
    return [x + radiusM * Math.sin(angle), z + radiusM * Math.cos(angle)];
  });
}

/** `sides` lists the faces that can be seen. */
export function box(pen: Pen, paint: Paint, x: Span, y: Span, z: Span, sides = "frblt"): void {
  const [low, high] = y.map((height) => atHeight(rectangle(x, z), height));
  const has = (side: Side): boolean => sides.includes(side);
  for (const [n, side] of (["f", "r", "b", "l"] as const).entries()) {
    const next = (n + 1) % 4;
    if (has(side)) pen.face(paint, [low[n], low[next], high[next], high[n]]);
  }
  if (has("t")) pen.face(paint, high);
  if (has("u")) pen.face(paint, low.toReversed(), [0.6, 0.6, 0.6, 0.6]);
}

/** Joins two rings with as many corners: a lower to a higher, or an outer to an inner. */
export function band(
  pen: Pen,
  paint: Paint,
  from: readonly Vec3[],
  to: readonly Vec3[],
  [fromShade, toShade]: Span = [1, 1],
): void {
  for (let n = 0; n < from.length; n++) {
    const next = (n + 1) % from.length;
    const corners = [from[n], from[next], to[next], to[n]];
    pen.face(paint, corners, [fromShade, fromShade, toShade, toShade]);
  }
}

/** A solid of revolution. The profile is [radius, height] pairs, from the bottom up. */
export function lathe(
  pen: Pen,
  paint: Paint,
  centre: Point,
  profile: readonly Span[],
  sides = 8,
): void {
  const rings = profile.map(([radiusM, y]) => atHeight(circle(centre, radiusM, sides), y));
  for (let n = 1; n < rings.length; n++) band(pen, paint, rings[n - 1], rings[n]);
}

/** A rod with open ends, which may taper. */
export function rod(
  pen: Pen,
  paint: Paint,
  from: Vec3,
  to: Vec3,
  radiusM: number | Span,
  sides = 4,
): void {
  const along = unit(subtract(to, from));
  const across = unit(cross(Math.abs(along[1]) > 0.99 ? [0, 0, -1] : [0, 1, 0], along));
  const third = cross(across, along);
  const radii = typeof radiusM === "number" ? [radiusM, radiusM] : radiusM;
  const [start, end] = [from, to].map((centre, n) =>
    circle([0, 0], radii[n], sides).map(([a, b]) =>
      add(centre, add(scale(across, a), scale(third, b))),
    ),
  );
  band(pen, paint, start, end);
}

/** A pen for each side of an open line. If the line runs anticlockwise, they face outwards. */
export function sidesOf(pen: Pen, line: readonly Point[]): { pen: Pen; lengthM: number }[] {
  return line.slice(1).map((to, n) => ({
    pen: pen.at([line[n][0], 0, line[n][1]], yawAlong(line[n], to)),
    lengthM: distance(line[n], to),
  }));
}

export function closed(ring: readonly Point[]): Point[] {
  return [...ring, ring[0]];
}
