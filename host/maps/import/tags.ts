// A feature's OpenStreetMap tags and id, wherever its exporter put them.
import { isRecord } from "../../packages/documents/pointer.ts";

export type Tags = ReadonlyMap<string, string>;

/** One `"key"=>"value"` of ogr2ogr's `other_tags`. */
const HSTORE_PAIR = /(?:^|,)\s*"((?:[^"\\]|\\.)*)"=>"((?:[^"\\]|\\.)*)"/gy;

/** Some extracts name a feature's theme in `layer`, and give its main tag's value as `type`. */
const THEME_KEYS = new Map([
  ["rail", ["railway"]],
  ["metro", ["railway"]],
  ["station", ["railway"]],
  ["waterway", ["waterway"]],
  ["green", ["landuse"]],
  ["point", ["highway", "amenity"]],
]);

/** ogr2ogr writes "_" for ":" in the tags that it makes into columns. */
const RESPELT = new Map([
  ["building_levels", "building:levels"],
  ["building_min_level", "building:min_level"],
  ["roof_shape", "roof:shape"],
]);

function hstorePairs(text: unknown): [string, string][] {
  if (typeof text !== "string") return [];
  const plain = (escaped: string): string => escaped.replace(/\\(.)/g, "$1");
  return [...text.matchAll(HSTORE_PAIR)].map(([, key, value]) => [plain(key), plain(value)]);
}

/** So that a name compares equal however it was typed or pasted. */
function tidy(text: string): string {
  return text
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

function untheme(tags: Map<string, string>): void {
  const layer = tags.get("layer") ?? "";
  if (!/^[a-z]+$/i.test(layer)) return;
  const type = tags.get("type");
  for (const key of THEME_KEYS.get(layer) ?? []) if (type && !tags.has(key)) tags.set(key, type);
  tags.set("layer", tags.get("osmLayer") ?? "0");
}

export function tagsOf(properties: unknown): Tags {
  const tags = new Map<string, string>();
  if (!isRecord(properties)) return tags;
  const bags = [properties.tags, properties.other_tags, properties.all_tags];
  const nested = bags.flatMap((bag) => (isRecord(bag) ? Object.entries(bag) : hstorePairs(bag)));
  for (const [key, value] of [...Object.entries(properties), ...nested]) {
    if (typeof value === "object") continue;
    const text = typeof value === "boolean" ? (value ? "yes" : "no") : tidy(String(value));
    if (text !== "") tags.set(RESPELT.get(key) ?? key, text);
  }
  untheme(tags);
  return tags;
}

/** The number of the node, way or relation, if the export kept it. */
export function osmNumberOf(featureId: unknown, tags: Tags): string | undefined {
  const fromTags = ["@id", "osm_way_id", "osm_id", "osmId", "id"].map((key) => tags.get(key));
  const given = fromTags.find((id) => id !== undefined) ?? featureId;
  if (typeof given !== "string" && typeof given !== "number") return undefined;
  return /^[a-z]*\/?-?(\d{1,19})$/i.exec(String(given))?.[1];
}

export function isSet(tags: Tags, key: string): boolean {
  return (tags.get(key) ?? "no") !== "no";
}
