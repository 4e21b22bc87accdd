import earcut from "earcut";
import type { Point } from "./frame.ts";

/** Triangles that face up, as indices into all the rings' corners. Later rings are holes. */
export function triangulate(rings: readonly (readonly Point[])[]): number[] {
  let start = 0;
  const holes = rings.slice(0, -1).map((ring) => {
    start += ring.length;
    return start;
  });
  // Whichever way the rings wind, earcut's triangles face down in these axes.
  return earcut(rings.flat(2), holes).reverse();
}
