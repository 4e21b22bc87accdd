import { expect, test } from "vitest";
import { quarantineOf } from "../../../kernel/overlays/anchoring.ts";
import { BaseRegistry } from "../../../kernel/overlays/registry.ts";
import { iid, overlayMod, place, wiredWorld } from "../../fixtures/wired-world.ts";

const BUILD = `sha256:${"0".repeat(64)}`;
const alias = (old: string, successors: string[], more = {}) => ({
  old,
  new: successors,
  why: "redraw",
  build: BUILD,
  at: "2026",
  ...more,
});
const entry = (id: string, x: number) => ({ id, kind: "junction", position: [x, 5, 0] });

const base = {
  kind: "base",
  id: "map:world/town",
  title: "Town",
  registry: [entry("A", 100), entry("B", 200)],
  entries: [
    {
      op: "place",
      iid: "gen#A.lamp.1",
      class: "core:logic/relay",
      at: { reg: "A", offset: [0, 0, 0] },
    },
  ],
  aliases: [
    alias("OLDEST", ["OLD"], { xform: [10, 0, 0.5] }),
    alias("OLD", ["A"], { xform: [1, 2, 0] }),
    alias("GONE", []),
    alias("HALVED", ["A", "B"]),
    alias("TRIMMED", ["A", "B"], { weights: [0.2, 0.8] }),
  ],
};

function worldWith(entries: object[], touches: string[] = []) {
  const aa = overlayMod("aa", entries, { depends: ["map"], manifest: { touches } });
  return wiredWorld({ map: { documents: [base] }, aa }, { world: { base: base.id } });
}

const anchored = (reg: string) => place("it", "relay", { at: { reg, offset: [1, 1, 1] } });

test.each([
  ["A", [101, 6, 1]],
  // The anchor stood at (99, -2), and before that at (89, -2).
  ["OLD", [100, 6, -1]],
  ["OLDEST", [90, 6, -1]],
  ["TRIMMED", [201, 6, 1]],
])("a placement anchored to %s stands at %j", (reg, position) => {
  const run = worldWith([anchored(reg)]);
  expect(run.position("it")).toEqual(position);
  expect(quarantineOf(run.world.state.layers)).toEqual([]);
});

test.each([
  ["GONE", { reason: "GONE has been demolished" }],
  ["HALVED", { reason: "HALVED was split, and no piece is the largest", suggest: ["A", "B"] }],
  ["NEVER", { reason: "the base world has no NEVER" }],
])("a placement anchored to %s is set aside, and not deleted", (reg, why) => {
  const run = worldWith([anchored(reg)]);
  expect(run.entity("it")).toBeUndefined();
  expect(quarantineOf(run.world.state.layers)).toEqual([
    { source: "aa:overlay/main", key: iid("it"), ...why },
  ]);
  expect(run.world.state.layers.instance(iid("it"))).toBeDefined();
});

test("an overlay changes the generated layer, and a change to what it lacks is set aside", () => {
  const targets = ["gen#A.lamp.1", "gen#A.lamp.2"];
  const run = worldWith(
    targets.map((target) => ({ op: "remove", target })),
    targets,
  );
  expect(run.world.entityCount).toBe(0);
  expect(quarantineOf(run.world.state.layers)).toEqual([
    { source: "aa:overlay/main", key: targets[1], reason: "this world has no gen#A.lamp.2" },
  ]);
});

test("a building's changes follow its id", () => {
  const [first, second] = ["1", "2"].map((digit) => `sha256:${digit.repeat(64)}`);
  const entries = [
    { op: "building", reg: "OLD", facade: { A: first, B: first } },
    { op: "building", reg: "A", facade: { B: second } },
  ];
  const changes = worldWith(entries, ["OLD", "A"]).world.state.layers.changesTo("A");
  expect(changes.map(({ entry }) => entry)).toEqual(entries);
});

test("a very long chain of aliases resolves, and a loop ends", () => {
  const aliases = Array.from({ length: 50_000 }, (_, n) =>
    alias(`N${n}`, [`N${n + 1}`], { xform: [1, 0, 0] }),
  );
  const registry = new BaseRegistry({
    registry: [entry("N50000", 0)],
    aliases: [...aliases, alias("X", ["Y"]), alias("Y", ["X"])],
  });
  expect(registry.resolve("N0")).toMatchObject({ moved: [50_000, 0, 0] });
  expect(registry.resolve("N49990")).toMatchObject({ moved: [10, 0, 0] });
  expect(registry.resolve("X")).toMatchObject({ reason: "the aliases of X form a loop" });
});
