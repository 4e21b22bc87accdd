import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../cli/packages/command-line.ts";
import { visit } from "./walking.ts";

const SAMPLE = readFileSync(new URL("sample.geojson", import.meta.url));

async function importAndVisit(bytes) {
  const folder = project({ "in.geojson": bytes });
  expect(await folder.report("import-map in.geojson --out out")).toMatchObject({
    ok: true,
    diagnostics: [],
  });
  const base = folder.json("out/mods/map/map.json");
  return { folder, base, ...(await visit("out", folder.root)) };
}

test("an imported map runs, keeps its credit, and has walls and courtyards", async () => {
  const { folder, base, heightAt, walk } = await importAndVisit(SAMPLE);
  expect(base.attribution).toMatch(/OpenStreetMap contributors.*Invented for these tests/);
  expect(await folder.report("run out --ticks 1")).toMatchObject({ tick: 1, entities: 1 });

  const [house, flats] = ["B3", "B4"].map((id) => base.registry.find((entry) => entry.id === id));
  const [x, , z] = house.position;
  expect(heightAt(x, z)).toBeCloseTo(9.14, 1);
  expect(heightAt(flats.position[0], flats.position[2])).toBeCloseTo(0, 2);
  expect(heightAt(flats.position[0] + 20, flats.position[2])).toBeCloseTo(15, 2);
  const stopped = walk({ position: [x - 10, 0, z], yawRad: -Math.PI / 2, seconds: 3 });
  expect(stopped.x).toBeCloseTo(x - 6.4 - 0.3, 0);
});

test("a folder that holds anything is left as it is, and a failed import writes nothing", async () => {
  const folder = project({
    "in.geojson": SAMPLE,
    "bad.geojson": "{",
    out: { "world.json": "mine" },
  });
  expect(await folder.run("import-map in.geojson --out out")).toMatchObject({
    code: 1,
    err: expect.stringMatching(/not an empty folder/),
  });
  expect(folder.text("out/world.json")).toBe("mine");
  expect((await folder.run("import-map bad.geojson --out new")).code).toBe(1);
  expect((await folder.run("import-map in.geojson --out new --id ncl")).code).toBe(1);
  expect(existsSync(folder.path("new"))).toBe(false);
});

test.for([
  ["heaton", 27],
  ["great-park", 718],
])("the real map of %s can be walked", async ([name, buildingCount], { skip }) => {
  const file = `../shared/data/${name}.geojson`;
  skip(!existsSync(file), `${file} is absent`);
  const { base, walk, warnings, heightAt } = await importAndVisit(readFileSync(file));
  expect(warnings).toEqual([]);
  const buildings = base.registry.filter(({ kind }) => kind === "building");
  expect(buildings).toHaveLength(buildingCount);
  for (const { id, footprint } of buildings) {
    // Half a metre inside the middle of its longest wall.
    const walls = footprint.map((from, n) => [from, footprint[(n + 1) % footprint.length]]);
    const lengthOf = ([[x0, z0], [x1, z1]]) => Math.hypot(x1 - x0, z1 - z0);
    const [wall] = walls.sort((a, b) => lengthOf(b) - lengthOf(a));
    const [[x0, z0], [x1, z1]] = wall;
    const inward = 0.5 / lengthOf(wall);
    expect(
      heightAt((x0 + x1) / 2 + (z1 - z0) * inward, (z0 + z1) / 2 - (x1 - x0) * inward),
      id,
    ).toBeGreaterThan(2);
  }
  const { x, y, z } = walk({ yawRad: base.spawns[0].yawRad, seconds: 3 });
  expect(Math.hypot(x, z)).toBeGreaterThan(8);
  expect(y).toBeCloseTo(0, 1);
});
