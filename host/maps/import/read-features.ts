// Checks GeoJSON, and breaks it into single points, lines and polygons.

import { withCommas } from "../../../kernel/formats/figures.ts";
import { isRecord, valueAt } from "../../packages/documents/pointer.ts";
import { quote } from "../../packages/documents/quote.ts";
import type { Point } from "../mesh/frame.ts";
import { MAX_CORNERS } from "./limits.ts";
import type { Source } from "./source.ts";
import { osmNumberOf, type Tags, tagsOf } from "./tags.ts";

export interface Feature {
  /** Where it is in the file. */
  pointer: string;
  tags: Tags;
  osmNumber?: string;
  shape: "point" | "line" | "polygon";
  /** A point or a line has one. A polygon has its outline, then its holes. */
  rings: Point[][];
}

type Piece = Pick<Feature, "shape" | "rings">;

const REPROJECT = "Convert the file with `ogr2ogr -t_srs EPSG:4326 OUT IN`.";

class GeometryReader {
  readonly #source: Source;

  constructor(source: Source) {
    this.#source = source;
  }

  pieces(geometry: unknown, pointer: string): Piece[] {
    if (geometry === null || geometry === undefined) return [];
    const { type, coordinates, geometries } = Object(geometry);
    if (type === "GeometryCollection")
      return this.#list(geometries, `${pointer}/geometries`, (one, at) =>
        this.pieces(one, at),
      ).flat();
    const single = typeof type === "string" ? type.replace(/^Multi/, "") : "";
    if (!["Point", "LineString", "Polygon"].includes(single)) {
      const message = `a geometry's "type" must be Point, LineString, Polygon, one of their Multi forms or GeometryCollection, not ${quote(type)}.`;
      throw this.#source.error(pointer, "bad-geometry", message);
    }
    const read = (value: unknown, at: string): Piece => this.#piece(single, value, at);
    const at = `${pointer}/coordinates`;
    return type === single ? [read(coordinates, at)] : this.#list(coordinates, at, read);
  }

  #piece(type: string, value: unknown, pointer: string): Piece {
    const line = (points: unknown, at: string): Point[] =>
      this.#list(points, at, (point, where) => this.#position(point, where));
    if (type === "Point") return { shape: "point", rings: [[this.#position(value, pointer)]] };
    if (type === "LineString") return { shape: "line", rings: [line(value, pointer)] };
    return { shape: "polygon", rings: this.#list(value, pointer, line) };
  }

  #list<T>(value: unknown, pointer: string, read: (item: unknown, at: string) => T): T[] {
    if (Array.isArray(value)) return value.map((item, index) => read(item, `${pointer}/${index}`));
    const message = `this must be a list, not ${quote(value)}. Check that the nesting suits the geometry's "type".`;
    throw this.#source.error(pointer, "bad-geometry", message);
  }

  #position(value: unknown, pointer: string): Point {
    const [longitude, latitude] = Array.isArray(value) ? value : [];
    if (typeof longitude !== "number" || typeof latitude !== "number") {
      const message = `a position must be two numbers, [longitude, latitude], not ${quote(value)}.`;
      throw this.#source.error(pointer, "bad-geometry", message);
    }
    if (Math.abs(longitude) <= 180 && Math.abs(latitude) <= 90) return [longitude, latitude];
    const message = `${quote(value)} is not [longitude, latitude] in degrees. ${REPROJECT}`;
    throw this.#source.error(pointer, "not-wgs84", message);
  }
}

function listed(source: Source): [feature: unknown, pointer: string][] {
  const { type, features } = Object(source.value);
  if (type === "Feature") return [[source.value, ""]];
  if (type === "FeatureCollection" && Array.isArray(features))
    return features.map((feature, index) => [feature, `/features/${index}`]);
  const message = `this is not a GeoJSON map: it needs "type": "FeatureCollection" and a list of "features".`;
  throw source.error("", "not-geojson", message);
}

/** Coordinates are [longitude, latitude]. What `isWanted` turns down is not looked into. */
export function readFeatures(source: Source, isWanted: (tags: Tags) => boolean): Feature[] {
  const system = valueAt(source.value, "/crs/properties/name");
  if (typeof system === "string" && !/(CRS84|\b4326|\b4258)$/.test(system)) {
    const message = `the coordinates are in ${quote(system)}, not longitude and latitude. ${REPROJECT}`;
    throw source.error("/crs", "not-wgs84", message);
  }
  const reader = new GeometryReader(source);
  return listed(source).flatMap(([feature, pointer]) => {
    if (!isRecord(feature))
      throw source.error(
        pointer,
        "not-geojson",
        `a feature must be an object, not ${quote(feature)}.`,
      );
    const tags = tagsOf(feature.properties);
    if (!isWanted(tags)) return [];
    const pieces = reader.pieces(feature.geometry, `${pointer}/geometry`);
    if (pieces.length === 0)
      source.warn(pointer, "no-shape", "this has no shape, so it is left out.");
    if (pieces.some(({ rings }) => rings.flat().length > MAX_CORNERS)) {
      const message = `a line or polygon may have at most ${withCommas(MAX_CORNERS)} points. Simplify this one, as with \`ogr2ogr -simplify 0.00001 OUT IN\`.`;
      throw source.error(pointer, "map-too-large", message);
    }
    const osmNumber = osmNumberOf(feature.id, tags);
    return pieces.map((piece) => ({ pointer, tags, osmNumber, ...piece }));
  });
}
