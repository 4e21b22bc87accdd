// Cuts the ground along the water's edges, into convex pieces that are each all wet or all dry.
import { distance, type Point } from "../mesh/frame.ts";
import { boundsOf, clipped, crossing, edgesOf, type Ring, signedArea } from "../mesh/polygons.ts";

type Edge = [Point, Point];
type Side = (point: Point) => number;

const ON_LINE_M = 0.001;
/** With more edges than this, a piece is first halved along an axis, which keeps pieces compact. */
const FEW_EDGES = 6;
const SMALLEST_HALVED_M = 8;
const THINNEST_M = 0.01;

/** How far a point is to one side of an edge's line. */
function sideOf([from, to]: Edge): Side {
  const lengthM = distance(from, to);
  return ([x, z]) =>
    ((to[1] - from[1]) * (x - from[0]) - (to[0] - from[0]) * (z - from[1])) / lengthM;
}

function cutFor(edges: readonly Edge[]): Side {
  const bounds = boundsOf(edges.flat());
  const [acrossM, downM] = bounds.map(([low, high]) => high - low);
  if (edges.length <= FEW_EDGES || Math.max(acrossM, downM) < SMALLEST_HALVED_M)
    return sideOf(edges[edges.length >> 1]);
  const axis = acrossM > downM ? 0 : 1;
  return (point) => point[axis] - (bounds[axis][0] + bounds[axis][1]) / 2;
}

/** What there is of the edges on the positive side. One that lies along the line is on neither. */
function edgesOn(side: Side, edges: readonly Edge[]): Edge[] {
  return edges.flatMap(([from, to]): Edge[] => {
    const [inner, outer] = side(from) > side(to) ? [from, to] : [to, from];
    if (side(inner) <= ON_LINE_M) return [];
    return [[inner, side(outer) < 0 ? crossing(inner, outer, side) : outer]];
  });
}

function isSliver(piece: Ring): boolean {
  const aroundM = edgesOf(piece).reduce((sum, edge) => sum + distance(...edge), 0);
  return piece.length < 3 || 2 * Math.abs(signedArea(piece)) <= THINNEST_M * aroundM;
}

/** `ground` is convex. It stops early once there are more than `most`. */
export function cutAlong(ground: Ring, outlines: readonly Ring[], most: number): Ring[] {
  const pieces: Ring[] = [];
  const all = outlines.flatMap(edgesOf).filter((edge) => distance(...edge) > ON_LINE_M);
  const waiting: [Ring, Edge[]][] = [[ground, all]];
  for (let next = waiting.pop(); next && pieces.length <= most; next = waiting.pop()) {
    const [piece, edges] = next;
    if (edges.length === 0) {
      pieces.push(piece);
      continue;
    }
    const cut = cutFor(edges);
    for (const sign of [1, -1]) {
      const side: Side = (point) => sign * cut(point);
      const half = clipped(piece, side);
      if (!isSliver(half)) waiting.push([half, edgesOn(side, edges)]);
    }
  }
  return pieces;
}
