import { beforeAll, expect, test } from "vitest";
import { FieldFeed, MAX_TILES_IN_FRAME } from "../../../host/runtime/frames/field-feed.ts";
import { LampFeed } from "../../../host/runtime/frames/lamp-feed.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { siteOf } from "../../fixtures/client-library.ts";
import { watWorld } from "../../fixtures/wat-world.ts";

beforeAll(loadPhysics);

const ORIGIN = [0, 0, 0];

function wetWorld() {
  const { state } = watWorld({ aa: {} }).world;
  const grid = state.grids.find(({ type }) => type.name === "wet");
  const soak = (x) => grid.edit(x, 0, state.mods.find("aa")).fill(1);
  return { grid, soak, feed: new FieldFeed(state) };
}

test("a tile is sent when it is new, when it changes and when it goes, and not between", () => {
  const { grid, soak, feed } = wetWorld();
  const sent = () => feed.take(ORIGIN).tiles.map(({ field, x, cells }) => [field, x, cells?.[0]]);
  soak(3);
  expect([sent(), sent()]).toEqual([[["wet", 3, 1]], []]);
  soak(3)[0] = 0.5;
  expect(sent()).toEqual([["wet", 3, 0.5]]);
  grid.removeTile(3, 0);
  expect([sent(), sent()]).toEqual([[["wet", 3, undefined]], []]);
});

test("of a flood of tiles the nearest go first, and the rest follow", () => {
  const { soak, feed } = wetWorld();
  for (let x = 0; x < MAX_TILES_IN_FRAME + 2; x++) soak(x);
  const farEast = [32 * 1000, 0, 0];
  expect(feed.take(farEast).tiles).toHaveLength(MAX_TILES_IN_FRAME);
  expect(feed.take(farEast).tiles.map(({ x }) => x)).toEqual([0, 1]);
});

test("a lamp burns by its power and its photocell, and is told of once", () => {
  const components = {
    plain: {},
    dim: { powered: { level: 0.5 }, photocell: { on: true } },
    cut: { powered: { on: false } },
    daylit: { photocell: {} },
  };
  const each = (make) =>
    Object.fromEntries(Object.keys(components).map((name) => [name, make(name)]));
  const classes = each((name) => ({ components: { light: {}, ...components[name] } }));
  const site = siteOf(
    "aa",
    each((name) => ({ class: `aa:class/${name}`, at: ORIGIN })),
  );
  const { state } = watWorld({ aa: { classes, documents: [site] } }).step().world;
  const feed = new LampFeed(state);
  const levels = feed
    .take([])
    .map(([entity, level]) => [state.entities.groupOf(entity).classType.id, level]);
  expect(Object.fromEntries(levels)).toEqual({
    "aa:class/dim": 0.5,
    "aa:class/cut": 0,
    "aa:class/daylit": 0,
  });
  expect(feed.take([])).toEqual([]);
});
