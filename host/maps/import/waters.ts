// A map's rivers and lakes, full to the brim, and the solid land and bridges round them.
import { offsetLine } from "../features/ribbon.ts";
import type { MapDraft } from "../map-draft.ts";
import { distance, type Frame, type Point, rounded, WORLD, yawAlong } from "../mesh/frame.ts";
import type { Span } from "../mesh/pen.ts";
import { boundsOf, contains, cutDown, extentOf, type Ring } from "../mesh/polygons.ts";
import { around, rectangle } from "../mesh/shapes.ts";
import { MADE_OF } from "../site.ts";
import { cutAlong } from "./banks.ts";
import { tooLarge } from "./limits.ts";
import type { Source } from "./source.ts";
import type { Thing } from "./survey.ts";

export interface Way {
  way: Thing;
  widthM: number;
}

/** A box of water round an outline. It may reach under the land, which holds things clear of it. */
interface Body {
  thing: Thing;
  rings: Ring[];
  bounds: [Span, Span];
  frame: Frame;
  size: [widthM: number, lengthM: number];
  flowMs: number;
}

export const OUT_OF_DEPTH_Y = -1.4;
const LEVEL_Y = -0.05;
const BED_Y = -3;
const NARROWEST_M = 4;
const RIVER_MS = 0.4;
const REACH_M = 120;
const VERGE_M = 2;
const LONGEST_PIECE_M = 1000;
const MAX_BODIES = 300;
const MAX_SHORE_CORNERS = 4096;
const MAX_PIECES = 20_000;

function pool(thing: Thing): Body {
  const bounds = boundsOf(thing.rings[0]);
  const [x, z] = bounds;
  const frame: Frame = { origin: [(x[0] + x[1]) / 2, LEVEL_Y, (z[0] + z[1]) / 2], yawRad: 0 };
  return { thing, rings: thing.rings, bounds, frame, size: [x[1] - x[0], z[1] - z[0]], flowMs: 0 };
}

/** A waterway is mapped pointing downstream. Each stretch of it gets a box that does too. */
function reachesOf({ way, widthM }: Way): Body[] {
  const [line] = way.rings;
  const [left, right] = [-widthM / 2, widthM / 2].map((offsetM) => offsetLine(line, offsetM));
  const reaches: Body[] = [];
  for (let from = 0, to = 1; to < line.length; to++) {
    if (to < line.length - 1 && distance(line[from], line[to + 1]) < REACH_M) continue;
    const outline = [...left.slice(from, to + 1), ...right.slice(from, to + 1).reverse()];
    const yawRad = yawAlong(line[from], line[to]) - Math.PI / 2;
    const [sin, cos] = [Math.sin(yawRad), Math.cos(yawRad)];
    const across = extentOf(outline, ([x, z]) => x * cos - z * sin);
    const along = extentOf(outline, ([x, z]) => x * sin + z * cos);
    const [x, z] = [across, along].map(([low, high]) => (low + high) / 2);
    reaches.push({
      thing: way,
      rings: [outline],
      bounds: boundsOf(outline),
      frame: { origin: [x * cos + z * sin, LEVEL_Y, z * cos - x * sin], yawRad },
      size: [across[1] - across[0], along[1] - along[0]],
      flowMs: way.tags.get("waterway") === "canal" ? 0 : RIVER_MS,
    });
    from = to;
  }
  return reaches;
}

/** The largest that fit within the limits. Where two overlap the first counts, so currents come first. */
function bodiesOf(source: Source, pools: readonly Thing[], ways: readonly Way[]): Body[] {
  const rivers = ways.filter(
    ({ way, widthM }) => way.role.kind === "stream" && widthM >= NARROWEST_M,
  );
  const areaOf = ({ size }: Body): number => size[0] * size[1];
  const all = [...pools.map(pool), ...rivers.flatMap(reachesOf)].sort(
    (a, b) => areaOf(b) - areaOf(a),
  );
  const kept: Body[] = [];
  const leftOut = new Set<Thing>();
  let corners = 0;
  for (const body of all) {
    const own = body.rings.flat().length;
    if (kept.length === MAX_BODIES || corners + own > MAX_SHORE_CORNERS) {
      leftOut.add(body.thing);
      continue;
    }
    kept.push(body);
    corners += own;
  }
  const message = `a map holds ${MAX_BODIES} bodies of water, with ${MAX_SHORE_CORNERS} corners in all, so this one is only painted on the ground.`;
  for (const { pointer } of leftOut) source.warn(pointer, "too-much-water", message);
  return kept.sort((a, b) => b.flowMs - a.flowMs);
}

function overlap(one: readonly Span[], other: readonly Span[]): boolean {
  return one.every(([low, high], axis) => low <= other[axis][1] && high >= other[axis][0]);
}

function middleOf(piece: Ring): Point {
  const [x, z] = [0, 1].map((axis) => piece.reduce((sum, corner) => sum + corner[axis], 0));
  return [x / piece.length, z / piece.length];
}

/** Each stretch of road, path or track that comes near water gets a deck, level with the land. */
function bridge(draft: MapDraft, { way, widthM }: Way, wet: readonly Span[][]): void {
  const [line] = way.rings;
  const deckM = widthM + (way.role.kind === "road" ? 2 * VERGE_M : 0);
  for (let n = 1; n < line.length; n++) {
    const [from, to] = [line[n - 1], line[n]];
    const reach = boundsOf([from, to]).map(
      ([low, high]): Span => [low - deckM / 2, high + deckM / 2],
    );
    if (!wet.some((bounds) => overlap(reach, bounds))) continue;
    const site = draft.site({ origin: [from[0], 0, from[1]], yawRad: yawAlong(from, to) });
    site.solidBox(MADE_OF.asphalt, [-1, distance(from, to) + 1], [-0.3, 0], around(0, deckM));
  }
}

/** Gives whether there is any water. If not it lays nothing, and an endless plane will do for land. */
export function layWaters(
  source: Source,
  draft: MapDraft,
  { pools, ways, land }: { pools: readonly Thing[]; ways: readonly Way[]; land: [Span, Span] },
): boolean {
  const bodies = bodiesOf(source, pools, ways);
  if (bodies.length === 0) return false;
  for (const { frame, size, flowMs } of bodies) {
    const dims = [size[0], LEVEL_Y - BED_Y, size[1]].map((metres) => rounded(metres));
    draft.placeClass("core:zone/water", "WATER", frame, { size: dims, flowMs, drawn: false });
  }

  const pieces = cutAlong(
    rectangle(...land),
    bodies.flatMap(({ rings }) => rings),
    MAX_PIECES,
  );
  if (pieces.length > MAX_PIECES)
    throw tooLarge(source.file, "its water's edges are too intricate.");
  const site = draft.site(WORLD);
  const wet: Span[][] = [];
  for (const piece of pieces) {
    const middle = middleOf(piece);
    const spot = boundsOf([middle]);
    if (bodies.some(({ bounds, rings }) => overlap(spot, bounds) && contains(rings, middle)))
      wet.push(boundsOf(piece));
    else
      for (const slab of cutDown(piece, LONGEST_PIECE_M))
        site.solidFloor(MADE_OF.asphalt, slab, [BED_Y, 0]);
  }
  site.solidBox(MADE_OF.turf, land[0], [BED_Y - 2, BED_Y], land[1]);
  for (const way of ways) if (way.way.role.kind !== "stream") bridge(draft, way, wet);
  return true;
}
