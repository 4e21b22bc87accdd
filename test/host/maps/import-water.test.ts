import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cutAlong } from "../../../host/maps/import/banks.ts";
import { importMap } from "../../../host/maps/import/import-map.ts";
import { signedArea } from "../../../host/maps/mesh/polygons.ts";
import { circle, rectangle } from "../../../host/maps/mesh/shapes.ts";
import { visit } from "./walking.ts";

/** From metres east and north, at the equator. */
const degrees = (points) => points.map(([east, north]) => [east / 111_319.5, north / 110_574.3]);
const ring = (x, north) => degrees([...rectangle(x, north), rectangle(x, north)[0]]);
const feature = (properties, type, coordinates) => ({
  type: "Feature",
  properties,
  geometry: { type, coordinates },
});

test("a river and a lake are holes with water in, and a bridge and an island are solid", async () => {
  const features = [
    feature(
      { highway: "residential" },
      "LineString",
      degrees([
        [0, -100],
        [0, 100],
      ]),
    ),
    feature(
      { waterway: "river" },
      "LineString",
      degrees([
        [-100, 50],
        [100, 50],
      ]),
    ),
    feature({ natural: "water" }, "Polygon", [
      ring([40, 100], [-60, 52]),
      ring([60, 80], [-20, 0]),
    ]),
  ];
  const bytes = new TextEncoder().encode(JSON.stringify({ type: "FeatureCollection", features }));
  const { base, files } = await importMap("map.geojson", bytes, "map");
  const folder = mkdtempSync(join(tmpdir(), "modyard-river-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const map = await visit(folder);
  const depthAt = ([east, north]) => Math.round(0 - map.heightAt(east, -north)) + 0;
  expect(
    [
      [-30, 50],
      [-30, 55],
      [50, 50],
      [50, -30],
    ].map(depthAt),
  ).toEqual([3, 3, 3, 3]);
  expect(
    [
      [0, 50],
      [-30, 57],
      [70, -10],
      [39, 0],
      [500, 500],
    ].map(depthAt),
  ).toEqual([0, 0, 0, 0, 0]);

  const [river, lake] = base.entries;
  expect([river.kv.size[0], Math.round(river.kv.size[2]), river.kv.flowMs]).toEqual([12, 200, 0.4]);
  // A quarter turn clockwise takes -z, which is downstream, to the east.
  expect(river.at.rot[1]).toBeCloseTo(-Math.SQRT1_2);
  expect(lake.kv.size.map(Math.round)).toEqual([60, 3, 112]);
  const walker = map.walk({ position: [-30, 0, -38], yawRad: 0, seconds: 3 });
  expect(walker.z).toBeGreaterThan(-46);
});

test("cutting along a shore of 2,000 corners loses no ground, and makes few pieces", () => {
  const shore = circle([0, 0], 400, 2000).map(([x, z], n) =>
    [x, z].map((m) => m * (1 + 0.1 * Math.sin(n / 7))),
  );
  const pieces = cutAlong(rectangle([-1000, 1000], [-1000, 1000]), [shore], Infinity);
  expect(pieces.reduce((sum, piece) => sum + Math.abs(signedArea(piece)), 0) / 4e6).toBeCloseTo(
    1,
    4,
  );
  expect(pieces.length).toBeLessThan(3 * 2000);
});
