// What a feature's tags make it.
import { isSet, type Tags } from "./tags.ts";

const ROAD_WIDTHS_M = new Map([
  ["motorway", 11],
  ["trunk", 9],
  ["primary", 9],
  ["secondary", 8],
  ["tertiary", 7],
  ["residential", 6],
  ["unclassified", 6],
  ["road", 6],
  ["busway", 6],
  ["living_street", 5],
  ["service", 4],
]);
const PATH_WIDTHS_M = new Map([
  ["pedestrian", 5],
  ["track", 3],
  ["cycleway", 2.5],
  ["bridleway", 2.5],
  ["footway", 2],
  ["steps", 2],
  ["path", 1.6],
]);
const STREAM_WIDTHS_M = new Map([
  ["river", 12],
  ["canal", 8],
  ["stream", 2],
]);
const RAILWAYS = new Set(["rail", "light_rail", "subway", "tram", "narrow_gauge"]);
const LAWNS = new Set(
  "park garden pitch playground grass grassland meadow recreation_ground village_green cemetery allotments".split(
    " ",
  ),
);

/** Those that `ncl` has a class for. */
export const PROPS = new Map([
  ["street_lamp", "street-lamp"],
  ["bench", "bench"],
  ["waste_basket", "bin-green"],
  ["recycling", "bin-blue"],
]);

export type Role =
  | { kind: "building" | "water" | "wood" | "lawn" | "square" | "car-park" | "tree" | "station" }
  | { kind: "road" | "path" | "railway" | "stream"; widthM: number }
  | { kind: "prop"; prop: string };

function wayRole(tags: Tags): Role | undefined {
  const highway = tags.get("highway")?.replace(/_link$/, "") ?? "";
  const [roadM, pathM] = [ROAD_WIDTHS_M.get(highway), PATH_WIDTHS_M.get(highway)];
  const streamM = STREAM_WIDTHS_M.get(tags.get("waterway") ?? "");
  const isArea = isSet(tags, "area") || tags.get("type") === "multipolygon";
  if (roadM) return isArea ? { kind: "car-park" } : { kind: "road", widthM: roadM };
  if (pathM) return isArea ? { kind: "square" } : { kind: "path", widthM: pathM };
  if (RAILWAYS.has(tags.get("railway") ?? "")) return { kind: "railway", widthM: 4 };
  return streamM ? { kind: "stream", widthM: streamM } : undefined;
}

function landRole(tags: Tags): Role | undefined {
  const covers = ["natural", "landuse", "leisure", "waterway"].map((key) => tags.get(key) ?? "");
  const isAny = (...values: string[]): boolean => covers.some((cover) => values.includes(cover));
  if (isAny("water", "reservoir", "basin", "riverbank", "dock")) return { kind: "water" };
  if (isAny("wood", "forest")) return { kind: "wood" };
  if (isAny("tree")) return { kind: "tree" };
  if (tags.get("amenity") === "parking") return { kind: "car-park" };
  return covers.some((cover) => LAWNS.has(cover)) ? { kind: "lawn" } : undefined;
}

export function isStation(tags: Tags): boolean {
  return ["station", "halt", "tram_stop"].includes(tags.get("railway") ?? "");
}

export function roleOf(tags: Tags): Role | undefined {
  if (isSet(tags, "building")) return { kind: "building" };
  if (isStation(tags)) return { kind: "station" };
  const prop = PROPS.get(tags.get("highway") ?? "") ?? PROPS.get(tags.get("amenity") ?? "");
  return prop ? { kind: "prop", prop } : (wayRole(tags) ?? landRole(tags));
}

/** Vertical order only: it says what crosses over what, and nothing of height. */
export function layerOf(tags: Tags): number {
  return Number.parseInt(tags.get("layer") ?? "", 10) || (isSet(tags, "bridge") ? 1 : 0);
}

export function isUnderground(tags: Tags): boolean {
  const isTunnel = isSet(tags, "tunnel") && tags.get("tunnel") !== "building_passage";
  const isCellar = isSet(tags, "building") && layerOf(tags) < 0;
  return isTunnel || isCellar || tags.get("location") === "underground";
}
