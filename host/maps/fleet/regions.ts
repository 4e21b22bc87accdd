// Convex volumes, for cutting windows, doors and lamps out of a skin.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import type { Span } from "../mesh/pen.ts";

/** What lies within is less than `reachM` along `normal`. */
export interface Plane {
  normal: Vec3;
  reachM: number;
}

export type Region = readonly Plane[];

/** The corners of a convex shape, in order either way round. */
export type Outline = readonly (readonly [number, number])[];

export const ANYWHERE: Span = [-20, 20];

function prism(
  outline: Outline,
  [near, far]: Span,
  place: (across: number, up: number, deep: number) => Vec3,
): Region {
  const edges = outline.map((from, n) => [from, outline[(n + 1) % outline.length]]);
  const winding = Math.sign(edges.reduce((sum, [a, b]) => sum + a[0] * b[1] - a[1] * b[0], 0));
  const sides = edges.map(([from, to]) => {
    const scale = winding / Math.hypot(to[0] - from[0], to[1] - from[1]);
    const [across, up] = [(to[1] - from[1]) * scale, (from[0] - to[0]) * scale];
    return { normal: place(across, up, 0), reachM: across * from[0] + up * from[1] };
  });
  const ends = [
    { normal: place(0, 0, -1), reachM: -near },
    { normal: place(0, 0, 1), reachM: far },
  ];
  return [...ends, ...sides];
}

/** The outline is in z and y. */
export function fromSide(outline: Outline, x: Span = [0.4, 20]): Region {
  return prism(outline, x, (z, y, deep) => [deep, y, z]);
}

/** The outline is in x and y. */
export function fromEnd(outline: Outline, z: Span): Region {
  return prism(outline, z, (x, y, deep) => [x, y, deep]);
}

export function grown(region: Region, marginM: number): Region {
  return region.map(({ normal, reachM }) => ({ normal, reachM: reachM + marginM }));
}

/** A rectangle whose corners may be cut off. */
export function pane([left, right]: Span, [low, high]: Span, chamferM = 0): Outline {
  if (chamferM === 0) return trapezium([left, right], [left, right], [low, high]);
  const lower = trapezium(
    [left + chamferM, right - chamferM],
    [left, right],
    [low, low + chamferM],
  );
  const upper = trapezium(
    [left, right],
    [left + chamferM, right - chamferM],
    [high - chamferM, high],
  );
  return [...lower.slice(0, 3), ...upper.slice(1), upper[0], lower[3]];
}

export function trapezium(foot: Span, head: Span, [low, high]: Span): Outline {
  return [
    [foot[0], low],
    [foot[1], low],
    [head[1], high],
    [head[0], high],
  ];
}

/** All that lies between two heights. */
export function layer(y: Span, z: Span = ANYWHERE): Region {
  return fromEnd(pane(ANYWHERE, y), z);
}
