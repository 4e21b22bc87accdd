// Turns a file's features into things with roles, in metres about the middle of the map.
import { quote } from "../../packages/documents/quote.ts";
import { distance, type Point } from "../mesh/frame.ts";
import { boundsOf, centreOf, signedArea } from "../mesh/polygons.ts";
import { MAX_ACROSS_M, overLimit } from "./limits.ts";
import { projectionAbout } from "./projection.ts";
import { type Feature, readFeatures } from "./read-features.ts";
import { isUnderground, type Role, roleOf } from "./roles.ts";
import type { Source } from "./source.ts";

/** A polygon's outline is anticlockwise and its holes clockwise, with no corner repeated. */
export interface Thing extends Feature {
  role: Role;
}

const SAME_POINT_M = 0.02;
const MIN_AREA_M2 = 0.25;

function withoutRepeats(line: readonly Point[]): Point[] {
  return line.filter((point, n) => n === 0 || distance(line[n - 1], point) > SAME_POINT_M);
}

function isClosed(line: readonly Point[]): boolean {
  return line.length > 1 && distance(line[0], line[line.length - 1]) <= SAME_POINT_M;
}

function asPolygon(rings: readonly Point[][]): Point[][] {
  const wound = rings.map((ring, n) => {
    const open = isClosed(ring) ? ring.slice(0, -1) : ring;
    return signedArea(open) > 0 === (n === 0) ? open : open.toReversed();
  });
  const hasArea = (ring: Point[]): boolean => Math.abs(signedArea(ring)) >= MIN_AREA_M2;
  return wound.length > 0 && hasArea(wound[0]) ? wound.filter(hasArea) : [];
}

/** Exporters disagree on whether a closed way is a line or a polygon, so its role decides. */
function shapedFor(role: Role, { shape, rings }: Feature): Pick<Feature, "shape" | "rings"> {
  const tidy = rings.map(withoutRepeats);
  const [first = []] = tidy;
  if ("widthM" in role) return { shape: "line", rings: first.length > 1 ? [first] : [] };
  if (["prop", "tree", "station"].includes(role.kind))
    return { shape: "point", rings: first.length > 0 ? [[centreOf(first)]] : [] };
  return { shape: "polygon", rings: shape === "polygon" || isClosed(first) ? asPolygon(tidy) : [] };
}

function projected(source: Source, features: readonly Feature[]): Feature[] {
  const places = features.flatMap(({ rings }) => rings.flat());
  if (places.length === 0) return [...features];
  // Longitudes are measured from one of the map's own, which keeps the date line out of it.
  const [west] = places[0];
  const [eastwards, latitude] = centreOf(
    places.map(([x, y]) => [((x - west + 540) % 360) - 180, y]),
  );
  const project = projectionAbout([west + eastwards, latitude]);
  const acrossM = Math.max(...boundsOf(places.map(project)).map(([low, high]) => high - low));
  if (acrossM > MAX_ACROSS_M)
    throw overLimit(source.file, acrossM, "metres from side to side", MAX_ACROSS_M);
  return features.map((feature) => ({
    ...feature,
    rings: feature.rings.map((ring) => ring.map(project)),
  }));
}

export function survey(source: Source): Thing[] {
  const features = readFeatures(
    source,
    (tags) => roleOf(tags) !== undefined && !isUnderground(tags),
  );
  const things = projected(source, features).flatMap((feature): Thing[] => {
    const role = roleOf(feature.tags) as Role;
    const shaped = shapedFor(role, feature);
    if (shaped.rings.length > 0) return [{ ...feature, ...shaped, role }];
    const needs = shaped.shape === "polygon" ? "a closed outline" : `a ${shaped.shape}`;
    source.warn(
      feature.pointer,
      "no-shape",
      `this ${role.kind} needs ${needs}, so it is left out.`,
    );
    return [];
  });
  if (things.length > 0) return things;
  const message =
    `nothing here has OpenStreetMap tags that make a map, such as ${quote("building")} or ` +
    `${quote("highway")}. Export ways with their tags and geometry.`;
  throw source.error("", "empty-map", message);
}

/** A tag's number. One that cannot be read, or is out of range, is warned of and ignored. */
export function measured(
  source: Source,
  { tags, pointer }: Thing,
  key: string,
  read: (text: string) => number | undefined,
  [least, most]: [number, number],
): number | undefined {
  const text = tags.get(key);
  if (text === undefined) return undefined;
  const value = read(text);
  if (value !== undefined && value >= least && value <= most) return value;
  const message = `${quote(key)} is ${quote(text)}, which is not one number from ${least} to ${most}, so a default is used.`;
  source.warn(pointer, `bad-${key.replace(/[:_]/g, "-")}`, message);
  return undefined;
}
