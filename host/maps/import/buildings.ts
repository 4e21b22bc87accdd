// Raises a footprint into walls, windows, a roof and colliders.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { Dice } from "../dice.ts";
import { SLATE, wall } from "../features/masonry.ts";
import { distance, type Point, spaced, WORLD, yawAlong } from "../mesh/frame.ts";
import { type Paint, paint, shaded } from "../mesh/materials.ts";
import type { Pen } from "../mesh/pen.ts";
import {
  boundsOf,
  clipped,
  convexPieces,
  crossing,
  cutDown,
  edgesOf,
  lengthOf,
  type Ring,
  signedArea,
} from "../mesh/polygons.ts";
import { around, atHeight } from "../mesh/shapes.ts";
import { MADE_OF, type Site } from "../site.ts";
import { GLAZING } from "../textures/glazing.ts";
import type { Massing } from "./massing.ts";

const BAY_M = 3.2;
/** Well inside the largest static collider, whichever way a piece lies. */
const LONGEST_COLLIDER_M = 160;
/** A piece thinner than this has no hull, and stops nothing. */
const THINNEST_M = 0.02;

const FACINGS = [
  paint("brick"),
  paint("brick", 0xe4dcd8),
  paint("brick", 0xccc4c4),
  paint("brick", 0xe0f0f0),
  paint("ashlar", 0xece8e0),
  paint("plain", 0xe0dac8),
];
const FELT = paint("asphalt", 0xe0e0e0);

/** How many windows and colliders it may come to. */
export function detailsOf(rings: readonly Ring[], { storeys }: Massing): number {
  const wallsM = rings.reduce((sum, ring) => sum + lengthOf([...ring, ring[0]]), 0);
  const [across, down] = boundsOf(rings[0]).map(
    ([low, high]) => 1 + (high - low) / LONGEST_COLLIDER_M,
  );
  return (storeys * wallsM) / BAY_M + rings.flat().length * across * down;
}

function underRoof({ eavesM, ridgeM, across }: Massing): (point: Point) => Vec3 {
  return (point) => [point[0], ridgeM - (ridgeM - eavesM) * Math.abs(across(point)), point[1]];
}

function windows(pen: Pen, dice: Dice, lengthM: number, massing: Massing, hasDoor: boolean): void {
  const { footM, eavesM, storeys } = massing;
  if (lengthM < 2.4) return;
  const storeyM = (eavesM - footM) / storeys;
  for (const [bay, x] of spaced(0, lengthM, BAY_M).entries()) {
    for (let storey = 0; storey < storeys; storey++) {
      const floorM = footM + storey * storeyM;
      if (hasDoor && bay === 0 && floorM === 0)
        pen.picture(dice.pick(GLAZING.doors), around(x, 1.05), [0.05, 2.45], 0.04);
      else
        pen.picture(
          dice.pick(GLAZING.sashes),
          around(x, 1.15),
          [floorM + 0.9, floorM + 2.45],
          0.04,
        );
    }
  }
}

/** The wall between the eaves and a pitched roof. */
function gable(pen: Pen, facing: Paint, [from, to]: [Point, Point], massing: Massing): void {
  const { across, eavesM } = massing;
  const peak = across(from) * across(to) < 0 ? [crossing(from, to, across)] : [];
  const stops = [from, ...peak, to].map(underRoof(massing));
  for (let n = 1; n < stops.length; n++) {
    const [left, right] = [stops[n - 1], stops[n]];
    if (Math.max(left[1], right[1]) < eavesM + 0.01) continue;
    pen.face(shaded(facing, 0.84), [
      [left[0], eavesM, left[2]],
      [right[0], eavesM, right[2]],
      right,
      left,
    ]);
  }
}

function isSubstantial(ring: Ring): boolean {
  return ring.length > 2 && signedArea(ring) > THINNEST_M * lengthOf(ring);
}

export function raiseBuilding(
  chunk: Site,
  name: string,
  rings: readonly Ring[],
  massing: Massing,
): void {
  const site = chunk.in(WORLD);
  const dice = new Dice("building", name);
  const facing = dice.pick(FACINGS);
  const { footM, eavesM, ridgeM, across } = massing;
  const edges = rings.flatMap(edgesOf);
  const longestM = Math.max(...edges.map((edge) => distance(...edge)));
  for (const [from, to] of edges) {
    const lengthM = distance(from, to);
    const pen = site.shell.at([from[0], 0, from[1]], yawAlong(from, to));
    if (footM === 0) wall(pen, facing, [0, lengthM], eavesM);
    else pen.upright(facing, [0, lengthM], [footM, eavesM]);
    gable(site.shell, facing, [from, to], massing);
    windows(pen, dice, lengthM, massing, lengthM > 0.9 * longestM);
  }

  const covering = shaded(ridgeM > eavesM ? SLATE : FELT, dice.between(0.75, 1));
  for (const piece of convexPieces(rings).flatMap((ring) => cutDown(ring, LONGEST_COLLIDER_M))) {
    const slopes =
      ridgeM > eavesM ? [1, -1].map((side) => clipped(piece, (at) => side * across(at))) : [piece];
    const tops = slopes
      .filter((slope) => slope.length > 2)
      .map((slope) => slope.map(underRoof(massing)));
    for (const top of tops) site.shell.face(covering, top);
    const foot = atHeight(piece, footM);
    if (footM > 0) site.shell.face(shaded(FELT, 0.8), foot.toReversed());
    if (isSubstantial(piece)) site.solidHull(MADE_OF.brick, [...foot, ...tops.flat()]);
  }
}
