// Each block lays its own half of the streets round it, then its kerb and pavement.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { Dice } from "../dice.ts";
import { type Point, WORLD } from "../mesh/frame.ts";
import { type Paint, paint, shaded } from "../mesh/materials.ts";
import type { Pen, Span } from "../mesh/pen.ts";
import { atHeight, band } from "../mesh/shapes.ts";
import { MADE_OF } from "../site.ts";
import { mottle } from "../textures/noise.ts";
import { type Bounds, KERB_M, PAVEMENT_M, plotOf } from "./plan.ts";
import type { Works } from "./works.ts";

const CORNER_M = 3;
/** The largest static collider is 256 m. */
const TILE_M = 250;

const patches = mottle(new Dice("patches"), [23, 0.1], [61, 0.08]);

/** Lighter and darker over tens of metres, which hides a texture's repeats. */
function patchy(base: Paint): Paint {
  return shaded(base, ([x, , z]: Vec3) => 0.85 * patches(x / 1000, z / 1000));
}

export const ASPHALT = patchy(paint("asphalt"));
export const FLAGS = patchy(paint("flags"));
export const SETTS = patchy(paint("setts"));
export const GRASS = patchy(paint("grass"));
const KERBSTONE = paint("plain", 0xa9a7a2);

function pieces([low, high]: Span, longestM: number): Span[] {
  const count = Math.ceil((high - low) / longestM);
  const edge = (n: number): number => low + ((high - low) * n) / count;
  return Array.from({ length: count }, (_, n) => [edge(n), edge(n + 1)]);
}

export function tiles({ x, z }: Bounds, longestM: number): Bounds[] {
  return pieces(x, longestM).flatMap((across) =>
    pieces(z, longestM).map((down) => ({ x: across, z: down })),
  );
}

export function cover(pen: Pen, surface: Paint, bounds: Bounds, y: number, tileM = 24): void {
  for (const { x, z } of tiles(bounds, tileM)) pen.level(surface, x, z, y);
}

export function solidGround(works: Works, physmat: string, bounds: Bounds, y: Span): void {
  for (const { x, z } of tiles(bounds, TILE_M)) works.site(WORLD).solidBox(physmat, x, y, z);
}

function cornersOf({ x, z }: Bounds, inM = 0): Point[] {
  return [
    [x[1] - inM, z[1] - inM],
    [x[1] - inM, z[0] + inM],
    [x[0] + inM, z[0] + inM],
    [x[0] + inM, z[1] - inM],
  ];
}

/** Anticlockwise from above, with `steps` straight pieces to each corner. */
function roundedOutline(bounds: Bounds, radiusM: number, steps = 3): Point[] {
  return cornersOf(bounds, radiusM).flatMap(([east, south], corner) =>
    Array.from({ length: steps + 1 }, (_, step): Point => {
      const angle = ((corner + step / steps) * Math.PI) / 2;
      return [east + radiusM * Math.sin(angle), south + radiusM * Math.cos(angle)];
    }),
  );
}

/** Its corners are pieces of their own, so that no seam runs along a pavement. */
function solidPavement(works: Works, kerb: Bounds): void {
  const y: Span = [-1, KERB_M];
  const [x, z] = [kerb.x, kerb.z].map(([low, high]): Span => [low + CORNER_M, high - CORNER_M]);
  solidGround(works, MADE_OF.stone, { x: kerb.x, z }, y);
  solidGround(works, MADE_OF.stone, { x, z: [kerb.z[0], z[0]] }, y);
  solidGround(works, MADE_OF.stone, { x, z: [z[1], kerb.z[1]] }, y);
  const arcs = roundedOutline(kerb, CORNER_M, 2);
  for (const [corner, centre] of cornersOf({ x, z }).entries()) {
    const arc = arcs.slice(3 * corner, 3 * corner + 3);
    works.site(WORLD).solidFloor(MADE_OF.stone, [centre, ...arc], y);
  }
}

function solidBlock(works: Works, bounds: Bounds, inside: Paint): void {
  solidPavement(works, plotOf(bounds, -PAVEMENT_M));
  // A little proud of the pavement, so that a wheel or a foot finds the turf first.
  if (inside === GRASS) solidGround(works, MADE_OF.turf, plotOf(bounds), [-1, KERB_M + 0.004]);
}

export function layBlock(works: Works, bounds: Bounds, inside: Paint, tileM?: number): void {
  const { ground } = works;
  const fromKerb = (inM: number, y: number): Vec3[] => {
    const radiusM = inM < PAVEMENT_M ? CORNER_M - inM : 0;
    return atHeight(roundedOutline(plotOf(bounds, inM - PAVEMENT_M), radiusM), y);
  };
  const centreLine = atHeight(roundedOutline(bounds, 0), 0);
  // Streets meet at their centre lines, where the shade must be the same from both sides.
  const road = paint("asphalt");
  band(ground, road, centreLine, fromKerb(-1, 0), [0.88, 0.95]);
  band(ground, road, fromKerb(-1, 0), fromKerb(0, 0), [0.95, 0.55]);
  band(ground, KERBSTONE, fromKerb(0, 0), fromKerb(0.02, KERB_M), [0.45, 0.8]);
  band(ground, KERBSTONE, fromKerb(0.02, KERB_M), fromKerb(0.2, KERB_M));
  band(ground, FLAGS, fromKerb(0.2, KERB_M), fromKerb(PAVEMENT_M, KERB_M), [1, 0.9]);
  cover(ground, inside === FLAGS ? shaded(inside, 0.9) : inside, plotOf(bounds), KERB_M, tileM);
  solidBlock(works, bounds, inside);
}
