// Whatever passes the validator must give a world whose save opens again.
import { expect, test } from "vitest";
import { MAX_CEILING } from "../../../kernel/formats/limits.ts";
import { CUBE } from "../../fixtures/client-library.ts";
import { personal, reopen } from "../../fixtures/saved-harbour.ts";
import { iid, overlayMod, place, wire, wiredWorld } from "../../fixtures/wired-world.ts";

function expectSaveToOpen(run: ReturnType<typeof wiredWorld>) {
  const { world, modSet } = run.step(2);
  const { world: reopened, said, report } = reopen(world, modSet);
  expect(said).toEqual([]);
  expect(report.isExact).toBe(true);
  expect(reopened.hash()).toBe(world.hash());
}

test("a timer may wait longer than any world lasts", () => {
  expectSaveToOpen(wiredWorld([place("never", "timer", { kv: { interval: 3e38 } })]));
});

test("a placement that an alias sends out of the world stands at its edge", () => {
  const build = `sha256:${"0".repeat(64)}`;
  const base = {
    kind: "base",
    id: "aa:world/moved",
    title: "Moved",
    registry: [{ id: "NEW", kind: "landmark", position: [0, 7, 0] }],
    aliases: [{ old: "OLD", new: ["NEW"], why: "redraw", build, at: "?", xform: [1e15, -1e15, 0] }],
  };
  const entries = [place("it", "relay", { at: { reg: "OLD", offset: [0, 0, 0] } })];
  const aa = overlayMod("aa", entries, { documents: [base] });
  const run = wiredWorld({ aa }, { world: { base: base.id } });
  expect(run.position("it")).toEqual([-100_000, 7, 100_000]);
  expectSaveToOpen(run);
});

test("a world may raise a ceiling to the most, and no further", () => {
  const raisedTo = (spawnMax: number) => wiredWorld({ aa: { limits: { spawnMax } } });
  expectSaveToOpen(raisedTo(MAX_CEILING));
  expect(() => raisedTo(Number.MAX_SAFE_INTEGER)).toThrow(
    '"spawnMax" must be a whole number from 0 to 1,000,000,000,000',
  );
});

test.each([64, 100_000])("a hull may be a line %d m long", (lengthM) => {
  const points = [0, 1, 2, lengthM].map((x) => [x, 0, 0]);
  const colliders = [{ shape: "hull", points }];
  const base = { kind: "base", id: "aa:world/wire", title: "Wire", colliders };
  const run = wiredWorld({ aa: { documents: [base] } }, { world: { base: base.id } });
  run.world.queueInput({ kind: "join", slot: 0, name: "Ada" });
  expectSaveToOpen(run);
});

test("a queue takes fewer deliveries when their text is long, and has room again afterwards", () => {
  const delayed = wire("OnUser1 > !self.InValue", { param: "\0".repeat(1024), delay: 0.1 });
  const entries = [place("menu", "case", { conns: Array(8).fill(delayed) })];
  const run = wiredWorld({ aa: overlayMod("aa", entries, { limits: { ioPerTick: 1 } }) });
  const { switchboard, mods } = run.world.state;
  for (const _round of [1, 2]) {
    run.fire("menu", "FireUser1");
    expectSaveToOpen(run);
    // 64 places of 64 characters hold four of 1,024.
    expect(switchboard.queueOf(mods.named("aa")).size).toBe(4);
    run.step(12);
  }
});

test("keyvalues that a save could not hold are refused", () => {
  const classes = { book: { keyvalues: { pages: { type: "string", array: true } } } };
  const kv = { pages: Array(3000).fill("x".repeat(1000)) };
  const library = (id: string) => {
    const books = ["a", "b", "c"].map((slug) => place(slug, `${id}:class/book`, { kv }));
    return overlayMod(id, books, { classes });
  };
  // 18,000 pages of 1,003 bytes.
  expect(() => wiredWorld({ aa: library("aa"), bb: library("bb") })).toThrow(
    "would take 17.3 MB of a save, and the limit is 16 MB. These take 8.7 MB.",
  );
});

test("a mission may not add more connections to what it leases than a save may hold", () => {
  const slugs = Array.from({ length: 17 }, (_, index) => `r${index}`);
  const conns = Array(256).fill(wire("OnUser1 > r0.Kill"));
  const done = { on: { target: "r0", output: "OnTrigger" } };
  const mission = {
    ...{ kind: "mission", id: "aa:mission/taps", type: "rails", placement: "prefer_shared" },
    players: [1, 1],
    leases: slugs.map((slug) => ({ target: iid(slug), mode: "exclusive" })),
    layer: slugs.map((slug) => ({ op: "modify", target: iid(slug), set: { conns } })),
    objectives: [{ id: "wait", text: "aa:strings/main/wait", done }],
  };
  const strings = { kind: "strings", id: "aa:strings/main", entries: { wait: "Wait" } };
  const relays = slugs.map((slug) => place(slug, "relay"));
  const aa = overlayMod("aa", relays, { documents: [mission, strings] });
  expect(() => wiredWorld({ aa })).toThrow("may add 4,096 connections to what it leases");
});

test("a player may arrive at the top of the world, where their head would be outside it", () => {
  const spawns = [{ position: [0, 100_000, 0] }];
  const base = { kind: "base", id: "aa:world/high", title: "High", ground: {}, spawns };
  const run = wiredWorld({ aa: { documents: [base] } }, { world: { base: base.id } });
  run.world.queueInput({ kind: "join", slot: 0, name: "Ada" });
  expectSaveToOpen(run);
});

test("a thing may be moved to the edge while a part of it reaches further", () => {
  const slide = { type: "slider", axis: [1, 0, 0], motor: { speed: 10 } };
  const parts = [
    { ...CUBE, mass: 1000 },
    { ...CUBE, name: "arm", mass: 1 },
  ];
  const crane = { parts, joints: [{ ...slide, a: "root", b: "arm", anchor: [0, 0, 0] }] };
  const entries = [place("it", "aa:class/crane", { at: { world: [0, 9, 0] } })];
  const run = wiredWorld({ aa: overlayMod("aa", entries, { classes: { crane } }) }).step(10);
  const { physics } = run.world.state;
  expect(physics.part(run.entity("it"), 1).pose.position[0]).toBeGreaterThan(0.5);
  const set = { at: { world: [100_000, 9, 0] } };
  run.world.queueInput(personal({ op: "modify", target: iid("it"), set }, "aa"));
  expectSaveToOpen(run);
  expect(run.position("it")[0]).toBeCloseTo(100_000, 0);
});
