// Where players arrive: on the street nearest the middle of the map, clear of its buildings and lakes.
import { distance, type Point, yawAlong } from "../mesh/frame.ts";
import { boundsOf, centreOf, contains } from "../mesh/polygons.ts";
import { circle } from "../mesh/shapes.ts";
import type { Thing } from "./survey.ts";

export interface Arrival {
  at: Point;
  yawRad: number;
}

const CLEAR_M = 2.5;
const MAX_TRIES = 64;

function stretchesOf(things: readonly Thing[], kind: "road" | "path"): Arrival[] {
  const lines = things.filter(({ role }) => role.kind === kind).map(({ rings }) => rings[0]);
  return lines.flatMap((line) =>
    line.slice(1).map((to, n) => ({
      at: centreOf([line[n], to]),
      yawRad: yawAlong(line[n], to) - Math.PI / 2,
    })),
  );
}

/** The median, so that a railway that runs far out of the area does not draw it away. */
function middleOf(things: readonly Thing[]): Point {
  const centres = things.map(({ rings }) => centreOf(rings[0]));
  const [x, z] = [0, 1].map(
    (axis) => centres.map((centre) => centre[axis]).sort((a, b) => a - b)[centres.length >> 1],
  );
  return [x, z];
}

export function arrivalIn(things: readonly Thing[]): Arrival {
  const middle = middleOf(things);
  const obstacles = things
    .filter(({ role }) => role.kind === "building" || role.kind === "water")
    .map(({ rings }) => ({ rings, bounds: boundsOf(rings[0]) }));
  const isBlocked = (spot: Point): boolean =>
    obstacles.some(
      ({ rings, bounds }) =>
        bounds.every(([low, high], axis) => spot[axis] >= low && spot[axis] <= high) &&
        contains(rings, spot),
    );
  const nearest = (kind: "road" | "path"): Arrival[] =>
    stretchesOf(things, kind)
      .sort((a, b) => distance(a.at, middle) - distance(b.at, middle))
      .slice(0, MAX_TRIES);
  const southwards = Array.from({ length: MAX_TRIES }, (_, n): Arrival => {
    return { at: [middle[0], middle[1] + 4 * n], yawRad: 0 };
  });
  const isClear = ({ at }: Arrival): boolean => ![at, ...circle(at, CLEAR_M, 8)].some(isBlocked);
  const found = [...nearest("road"), ...nearest("path"), ...southwards].find(isClear);
  if (found) return found;
  const southEdge = Math.max(...obstacles.map(({ bounds }) => bounds[1][1]));
  return { at: [middle[0], southEdge + 2 * CLEAR_M], yawRad: 0 };
}
