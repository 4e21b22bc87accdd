import { readFileSync, statSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { townFiles } from "../../../host/maps/town/town.ts";
import { poseOf } from "../../../kernel/space/entity-pose.ts";
import { add, NO_ROTATION, rotate } from "../../../kernel/space/pose.ts";
import { visit } from "./walking.ts";

const base = JSON.parse(readFileSync("content/ncl/generated/town.json", "utf8"));
const ofKind = (kind) => base.registry.filter((entry) => entry.kind === kind);
const [NORTH, WEST, SOUTH] = [0, Math.PI / 2, Math.PI];

function reachable(from, routes) {
  const seen = new Set([from]);
  for (const id of seen) {
    for (const { route } of routes) {
      if (route.from === id) seen.add(route.to);
      if (route.to === id && !route.oneWay) seen.add(route.from);
    }
  }
  return seen;
}

test("generating the town again gives the same bytes", { timeout: 60_000 }, async () => {
  for (const [path, content] of await townFiles())
    expect(Buffer.from(content).equals(readFileSync(`content/ncl/${path}`)), path).toBe(true);
});

test("the town's package fits its share of the download", () => {
  expect(statSync("content/generated/ncl.zip").size).toBeLessThan(2.4e6);
});

test("the town says that it is invented", () => {
  expect(base.title).toMatch(/invented/);
  expect(base.attribution).toMatch(/^Invented/);
});

test("roads join every junction, and the Metro runs both ways between its two stations", () => {
  const junctions = ofKind("junction").map(({ id }) => id);
  expect(reachable(junctions[0], ofKind("road"))).toEqual(new Set(junctions));
  const [first, second, third] = ofKind("station").map(({ id }) => id);
  expect(third).toBeUndefined();
  expect(reachable(first, ofKind("railway"))).toContain(second);
  expect(reachable(second, ofKind("railway"))).toContain(first);
});

describe("in the running town", () => {
  let town: Awaited<ReturnType<typeof visit>>;
  beforeAll(async () => {
    town = await visit("town");
  }, 60_000);

  const placements = base.entries.filter(({ op }) => op === "place");

  test("nothing is warned of", () => {
    expect(town.warnings).toEqual([]);
  });

  test("the ground ahead of the spawn is level and clear", () => {
    for (let z = 0; z >= -12; z--)
      for (const x of [-1.8, 0, 3]) expect(town.heightAt(x, z, 4)).toBeCloseTo(0, 3);
  });

  test("every road has a surface along both lanes, and nothing fixed stands in them", () => {
    for (const { id, route } of ofKind("road")) {
      const [[x0, , z0], [x1, , z1]] = route.path;
      const lengthM = Math.hypot(x1 - x0, z1 - z0);
      const along = [(x1 - x0) / lengthM, 0, (z1 - z0) / lengthM];
      for (const side of [-1.5, 1.5]) {
        const [x, z] = [x0 + side * along[2], z0 + side * along[0]];
        expect(town.ray([x, 1, z], along, lengthM), id).toBeUndefined();
        const middleM = town.heightAt(x + (x1 - x0) / 2, z + (z1 - z0) / 2, 2);
        expect(Math.abs(middleM), id).toBeLessThan(0.3);
      }
    }
  });

  test("every building in the registry is solid", () => {
    for (const { id, footprint } of ofKind("building")) {
      const [x, z] = [0, 1].map((axis) => (footprint[0][axis] + footprint[2][axis]) / 2);
      expect(town.heightAt(x, z), id).toBeGreaterThan(6);
    }
  });

  /** What a box overlaps by more than a centimetre. */
  const touching = (dims, position, rotation = NO_ROTATION) =>
    town.world.state.physics.queries.overlaps(
      { kind: "box", dims: dims.map((metres) => metres - 0.02) },
      { position, rotation },
    );

  test("no prop stands in anything else", () => {
    for (const { iid, class: classId, at } of placements) {
      const { entity } = town.world.state.instances.withId(iid);
      const { shape, dims, offset } = town.classes.get(classId).parts?.[0].collider ?? {};
      if (!dims) continue;
      const box = shape === "capsule" ? [2 * dims[0], dims[1], 2 * dims[0]] : dims;
      const others = touching(box, add(at.world, rotate(at.rot ?? NO_ROTATION, offset)), at.rot);
      expect([...new Set(others.map((solid) => solid.entity))], iid).toEqual([entity]);
    }
  });

  test("no tree or pole grows through anything", () => {
    const trunks = base.colliders.filter(({ physmat, dims }) => /wood/.test(physmat) && dims);
    expect(trunks.length).toBeGreaterThan(500);
    for (const { centre, dims, rot } of trunks)
      expect(touching(dims, centre, rot), String(centre)).toHaveLength(1);
  });

  test("every prop stays where it was put, and is asleep within three seconds unless it floats", () => {
    town.run(180);
    const afloat = ["gen#QUAY.landing-stage.1", "gen#QUAY.launch.1"];
    expect(town.world.state.physics.movers.awake.length).toBe(afloat.length);
    for (const { iid, at } of placements) {
      const { position } = poseOf(town.world.state, town.world.state.instances.withId(iid).entity);
      const [x, y, z] = position.map((value, axis) => value - at.world[axis]);
      if (afloat.includes(iid)) expect(Math.hypot(x, z), iid).toBeLessThan(1);
      else expect(Math.hypot(x, y, z), iid).toBeLessThan(0.01);
    }
  });

  test("a player walks up the street, into the bank and up to its counter", () => {
    const { x, z } = town.walk({ position: [0, 0, -80], yawRad: NORTH, seconds: 10 });
    expect(x).toBeCloseTo(0, 1);
    expect(z).toBeCloseTo(-110.9 + 0.3, 0);
  });

  test("a player walks over a level crossing, up to a platform and on to the bridge", () => {
    expect(town.walk({ position: [-29, 0, -240], yawRad: NORTH, seconds: 6 }).z).toBeLessThan(-258);
    expect(town.walk({ position: [-102, 0.2, -243.5], yawRad: WEST, seconds: 4 }).y).toBeCloseTo(
      1.12,
      1,
    );
    const onBridge = town.walk({ position: [1, 0, 410], yawRad: SOUTH, seconds: 4 });
    expect(onBridge.z).toBeGreaterThan(420);
    expect(onBridge.y).toBeCloseTo(0, 1);
  });

  test("a player who falls in the river is put back on land", () => {
    expect(town.walk({ position: [60, 0, 450], yawRad: NORTH, seconds: 2 }).y).toBeGreaterThan(
      -0.1,
    );
  });
});
