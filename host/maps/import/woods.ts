import type { Dice } from "../dice.ts";
import type { Point } from "../mesh/frame.ts";
import { convexPieces, type Ring, signedArea } from "../mesh/polygons.ts";

const M2_PER_TREE = 220;
/** Past this, every wood is thinned alike. */
const MAX_TREES = 2500;

/** Where trees stand in some woods, each a polygon with holes. */
export function treesIn(woods: readonly (readonly Ring[])[], dice: Dice): Point[] {
  const triangles = woods
    .flatMap(convexPieces)
    .flatMap((piece) => piece.slice(2).map((corner, n) => [piece[0], piece[n + 1], corner]));
  const totalM2 = triangles.reduce((sum, triangle) => sum + Math.abs(signedArea(triangle)), 0);
  const eachM2 = Math.max(M2_PER_TREE, totalM2 / MAX_TREES);
  const trees: Point[] = [];
  let owedM2 = 0;
  for (const [a, b, c] of triangles) {
    for (owedM2 += Math.abs(signedArea([a, b, c])); owedM2 >= eachM2; owedM2 -= eachM2) {
      const [low, high] = [dice.between(0, 1), dice.between(0, 1)].sort((p, q) => p - q);
      const along = (axis: number): number =>
        a[axis] * low + b[axis] * (high - low) + c[axis] * (1 - high);
      trees.push([along(0), along(1)]);
    }
  }
  return trees;
}
