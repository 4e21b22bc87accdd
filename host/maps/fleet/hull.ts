// A body from its waterlines: outlines seen from above, stacked from the sills to the roof.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import type { Span } from "../mesh/pen.ts";
import { type Finish, flipped, loft, middleOf, Skin } from "./skin.ts";

/** Heights and places are for the front and then the rear. */
export type Waterline = readonly [y: number | Span, halfWidthM: number, z: Span, cornerM: number];

const CORNER_STEPS = 3;
/** How far the middle of each end stands out, as a share of the corners' radius. */
const BOW = 0.22;

/** From the middle of the rear to the middle of the front. */
function rightHalf([y, halfWidthM, [front, rear], cornerM]: Waterline): Vec3[] {
  const [frontY, rearY] = typeof y === "number" ? [y, y] : y;
  const acrossM = Math.min(cornerM, 0.9 * halfWidthM);
  const quarter = Array.from({ length: CORNER_STEPS + 1 }, (_, step): Span => {
    const angle = (Math.PI * step) / (2 * CORNER_STEPS);
    return [halfWidthM - acrossM * (1 - Math.sin(angle)), cornerM * (1 + BOW - Math.cos(angle))];
  });
  const end: Span[] = [[0, 0], ...quarter];
  const at = (x: number, z: number): Vec3 => {
    return [x, frontY + ((rearY - frontY) * (z - front)) / (rear - front), z];
  };
  return [
    ...end.map(([x, inM]) => at(x, rear - inM)),
    ...end.toReversed().map(([x, inM]) => at(x, front + inM)),
  ];
}

/** The right half of a body. Each tier is smooth, and meets the one below at a crease. */
export function halfHull(tiers: readonly (readonly Waterline[])[], finish: Finish): Skin {
  const facets = tiers.flatMap((tier, n) => {
    const lines = [...(tiers[n - 1]?.slice(-1) ?? []), ...tier];
    // Lofted all round, so that the shading does not break down the middle.
    const rings = lines.map(rightHalf).map((half) => [...half, ...half.map(flipped).reverse()]);
    return loft(rings, finish);
  });
  return new Skin(facets.filter((facet) => middleOf(facet)[0] > 0));
}
