import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { buildMap } from "../../../host/maps/import/build-map.ts";
import { metresOf } from "../../../host/maps/import/measures.ts";
import { projectionAbout } from "../../../host/maps/import/projection.ts";
import { Source } from "../../../host/maps/import/source.ts";
import { tagsOf } from "../../../host/maps/import/tags.ts";

const SAMPLE = readFileSync(new URL("sample.geojson", import.meta.url), "utf8");
const sample = () => JSON.parse(SAMPLE);

function imported(map) {
  const text = typeof map === "string" ? map : JSON.stringify(map);
  const source = new Source("map.geojson", new TextEncoder().encode(text));
  return { ...buildMap(source).draft.contents, warnings: source.warnings };
}

const entry = (map, id) => imported(map).registry.find((one) => one.id === id);
const feature = (properties, type, coordinates) => ({
  type: "Feature",
  properties,
  geometry: { type, coordinates },
});
const mapOf = (...features) => ({ type: "FeatureCollection", features });
const square = (size, west = 0) => [
  [
    [west, 0],
    [west + size, 0],
    [west + size, size],
    [west, size],
    [west, 0],
  ],
];
const house = (tags) => mapOf(feature({ building: "yes", ...tags }, "Polygon", square(0.0001)));
const rewritten = (change) => ({ ...sample(), features: sample().features.map(change) });

test("a degree at 55° north is as long as the WGS 84 tables say", () => {
  const project = projectionAbout([0, 55]);
  expect(project([0.01, 55])[0]).toBeCloseTo(639.94, 1);
  expect(project([0, 55.01])[1]).toBeCloseTo(-1113.23, 1);
});

test.each([
  ["12", 12],
  ["12.5 m", 12.5],
  ["12,5m", 12.5],
  ["7\u00a0Metres", 7],
  ["30 ft", 9.144],
  [`12'6"`, 3.81],
  ["1,200", undefined],
  ["10;12", undefined],
  ["-4", undefined],
  ["tall", undefined],
])("a height of %s is %s m", (text, metres) => {
  expect(metresOf(text)).toEqual(metres && expect.closeTo(metres));
});

describe("the same map gives the same world", () => {
  const hstore = (tags) =>
    Object.entries(tags)
      .map((pair) => pair.map((text) => JSON.stringify(text)).join("=>"))
      .join(",");
  const reversed = (value) =>
    Array.isArray(value[0][0]) ? value.map(reversed) : value.toReversed();
  test.each([
    [
      "from Overpass Turbo",
      ({ id, properties, ...rest }) => ({ ...rest, properties: { "@id": id, ...properties } }),
    ],
    [
      "with nested tags",
      ({ id, properties, ...rest }) => ({
        ...rest,
        properties: {
          type: id.split("/")[0],
          id: Number(id.split("/")[1]),
          tags: properties,
          meta: {},
        },
      }),
    ],
    [
      "from ogr2ogr",
      ({ id, properties: { building = null, highway = null, ...others }, ...rest }) => ({
        ...rest,
        properties: {
          osm_id: null,
          osm_way_id: id.split("/")[1],
          building,
          highway,
          other_tags: hstore(others),
        },
      }),
    ],
    [
      "with its rings wound the other way",
      (one) => {
        const { type, coordinates } = one.geometry;
        return type.endsWith("Polygon")
          ? { ...one, geometry: { type, coordinates: reversed(coordinates) } }
          : one;
      },
    ],
  ])("%s", (_, change) => {
    const summary = ({ registry, entries }) => [
      entries,
      registry.map(({ footprint, ...rest }) => [rest, footprint?.toSorted()]),
    ];
    expect(summary(imported(rewritten(change)))).toEqual(summary(imported(SAMPLE)));
  });

  test("with a byte-order mark and CRLF", () => {
    expect(imported(`\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`)).toEqual(imported(SAMPLE));
  });
});

test("a building keeps its id, name, height and size", () => {
  const { name, heightM, footprint } = entry(SAMPLE, "B3");
  expect([name, heightM]).toEqual(['Café "One"', 9.14]);
  expect(footprint[1][0] - footprint[0][0]).toBeCloseTo(12.8, 1);
  expect(entry(SAMPLE, "B4").heightM).toBe(15);
});

test("ways are split where they share a point, and keep their direction", () => {
  const [south, north, path] = ["R1", "R1-2", "R2"].map((id) => entry(SAMPLE, id).route);
  expect([north.from, path.from]).toEqual([south.to, south.to]);
  expect([south.oneWay, path.oneWay]).toEqual([true, undefined]);
});

test("what is underground is left out, and a road under a bridge is not", () => {
  const way = (tags) =>
    feature({ highway: "primary", ...tags }, "LineString", [
      [0, 0],
      [0.001, 0],
    ]);
  const map = mapOf(
    way({ layer: "-1", name: "under" }),
    way({ tunnel: "yes" }),
    ...house({ layer: -1 }).features,
  );
  const named = imported(map).registry.filter(({ kind }) => kind !== "junction");
  expect(named.map(({ name }) => name)).toEqual(["under"]);
});

test("a canopy and an overhang can be walked under", () => {
  const footOf = (tags) => Math.min(...imported(house(tags)).colliders[0].points.map(([, y]) => y));
  expect(footOf({ building: "roof", layer: "1" })).toBe(4);
  expect(footOf({ height: "20", min_height: "6" })).toBe(6);
  expect(footOf({ layer: "1" })).toBe(0);
});

test("a map may lie across the date line", () => {
  const line = [
    [179.9995, 0],
    [-179.9995, 0],
  ];
  const { path } = entry(mapOf(feature({ highway: "road" }, "LineString", line)), "R0").route;
  expect(path[1][0] - path[0][0]).toBeCloseTo(111.32, 1);
});

test("a tag named like a property of objects is an ordinary tag", () => {
  const map = JSON.stringify(house({ building: "constructor", PROTO: { height: "50" } }));
  expect(entry(map.replace("PROTO", "__proto__"), "B0").heightM).toBeLessThan(12);
});

test("an unreadable height is warned of once, with a count", () => {
  const [one] = house({ height: "tall" }).features;
  expect(
    imported(mapOf(one, one, one)).warnings.map(({ pointer, message }) => [pointer, message]),
  ).toEqual([["/features/0", expect.stringMatching(/"height" is "tall".* 2 more/)]]);
});

const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));

test.each([
  ["OSM XML", '<?xml version="1.0"?><osm version="0.6"></osm>', /not GeoJSON.*osmtogeojson/],
  ["Overpass JSON", { version: 0.6, elements: [] }, /not GeoJSON/],
  ["other JSON", [1], /FeatureCollection/],
  ["a map with no tags", mapOf(feature(null, "Point", [0, 0])), /nothing here/],
  [
    "eastings and northings",
    mapOf(feature({ building: "yes" }, "Polygon", square(10, 426_000))),
    /EPSG:4326/,
  ],
  [
    "another system",
    { ...sample(), crs: { properties: { name: "urn:ogc:def:crs:EPSG::27700" } } },
    /27700/,
  ],
  [
    "a polygon nested like a line",
    mapOf(feature({ building: "yes" }, "Polygon", square(1)[0])),
    /two numbers/,
  ],
  ["an unknown geometry", mapOf(feature({ building: "yes" }, "Circle", [])), /not "Circle"/],
  [
    "a county",
    mapOf(feature({ landuse: "forest" }, "Polygon", square(1))),
    /side to side, and the limit is 20,000/,
  ],
  [
    "a line of too many points",
    mapOf(
      feature(
        { highway: "road" },
        "LineString",
        many(4097, (n) => [n / 1e6, 0]),
      ),
    ),
    /4,096/,
  ],
  ["too many buildings", mapOf(...many(10_001, () => house().features[0])), /10,001 buildings/],
  [
    "a vast tower",
    mapOf(feature({ building: "yes", height: 1000 }, "Polygon", square(0.1))),
    /details/,
  ],
])("%s is refused, naming the cause", (_, map, cause) => {
  expect(() => imported(map)).toThrow(cause);
});

test("a name is the same however its accents and spaces were typed", () => {
  expect(tagsOf({ name: " Cafe\u0301\u00a0Royal\n\0" }).get("name")).toBe("Caf\u00e9 Royal");
});
