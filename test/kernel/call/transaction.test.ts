import { expect, test } from "vitest";
import { ModFault } from "../../../kernel/mod/fault.ts";
import { kernelWorld } from "../../fixtures/kernel-world.ts";

const [CRATE, TAGGED] = [2, 3];
const ONES = new Float32Array(256).fill(1);

function worldRunning(run) {
  const world = kernelWorld({
    aa: {
      components: { count: { fields: { n: { type: "int" } } }, tag: {} },
      classes: { crate: { components: { "aa:count": { n: 5 } } } },
      events: { ping: {} },
      fields: { heat: { cellM: 1, min: 0, max: 9, contributions: { max: 2, rangeM: 8 } } },
      systems: {
        main: {
          writes: ["aa:count", "aa:tag"],
          fieldsWritten: ["aa:heat"],
          eventsIn: ["aa:Ping"],
          eventsOut: ["aa:Ping"],
          queries: { Crates: { with: ["aa:count"] } },
          run,
        },
      },
    },
  });
  world.place("aa:class/crate");
  world.place("aa:class/crate", { "aa:tag": {} });
  world.editor.setField("aa:heat", 3, { xM: 0, zM: 0 });
  world.mod("aa").storage.set("old", Uint8Array.of(1));
  return world;
}

const EFFECTS = {
  "a column write": (_, named) => named.write("aa:count.n", [6, 7]),
  "a single write": (_, named) => named.set(CRATE, "aa:count.n", 6),
  "an added component": (_, named) => named.add(CRATE, "aa:tag"),
  "a removed component": (_, named) => named.remove(TAGGED, "aa:tag"),
  "a spawn": (_, named) => named.spawn("aa:class/crate"),
  "a despawn": (call) => call.entities.despawn(CRATE),
  "an event": (_, named) => named.raise("aa:Ping"),
  "a written tile": (call, named) => call.fields.writeTile(named.field("aa:heat"), 4, 4, ONES),
  "a cleared tile": (call, named) => call.fields.clearTile(named.field("aa:heat"), 0, 0),
  "a background": (call, named) => call.fields.setBackground(named.field("aa:heat"), 1),
  "a contribution": (call, named) =>
    call.fields.contribute(named.field("aa:heat"), { source: CRATE, xM: 0, zM: 0, amount: 1 }),
  "a stored value": (call) => call.storage.set("new", Uint8Array.of(2)),
  "a removed key": (call) => call.storage.set("old", undefined),
  "a random draw": (call) => call.random.nextFraction(),
};

const trap = () => {
  throw new ModFault("trap", "on purpose.");
};

test.each(Object.entries(EFFECTS))("%s is kept by a return and dropped by a fault", (_, effect) => {
  const idle = worldRunning(() => {}).step();
  const returned = worldRunning(effect).step();
  expect(returned.faults("aa")).toEqual([]);
  expect(returned.hash()).not.toBe(idle.hash());

  const faulted = worldRunning((call, named) => {
    effect(call, named);
    if (named.tick === 0) trap();
  });
  expect(faulted.step().hash()).toBe(idle.hash());
  // Nothing lingers to be committed, or counted, with the next call.
  const once = worldRunning((call, named) => named.tick === 1 && effect(call, named));
  expect(faulted.step().hash()).toBe(once.step(2).hash());
});

test("the ids and draws of a call that faulted are given out again", () => {
  const seen = [];
  worldRunning((call, named) => {
    seen.push([named.spawn("aa:class/crate"), call.random.nextFraction()]);
    if (named.tick === 0) trap();
  }).step(3);
  expect(seen.map(([entity]) => entity)).toEqual([4, 4, 5]);
  expect(seen[1][1]).toBe(seen[0][1]);
  expect(seen[2][1]).not.toBe(seen[1][1]);
});

test("a fault drops the call's inbox", () => {
  const counts = [];
  const world = worldRunning((_, named) => {
    counts.push(named.received("aa:Ping").length);
    if (named.tick === 0) trap();
  });
  world.editor.raise("aa:Ping", {}, "aa");
  world.step(2);
  expect(counts).toEqual([1, 0]);
});

test("reads see the state before the call", () => {
  let seen: unknown;
  const world = worldRunning((call, named) => {
    for (const effect of Object.values(EFFECTS)) effect(call, named);
    const heat = call.fields.readable(named.field("aa:heat"));
    seen = {
      rows: named.entities(),
      column: named.read("aa:count.n"),
      value: named.get(CRATE, "aa:count.n"),
      tags: [named.has(CRATE, "aa:tag"), named.has(TAGGED, "aa:tag")],
      events: named.received("aa:Ping"),
      heat: [heat.sample(0, 0), heat.sample(64, 64), heat.background],
      keys: call.mod.storage.sortedEntries().map(([key]) => key),
    };
  }).step();
  expect(world.faults("aa")).toEqual([]);
  expect(seen).toEqual({
    rows: [CRATE, TAGGED],
    column: [5, 5],
    value: 5,
    tags: [false, true],
    events: [],
    heat: [3, 0, 0],
    keys: ["old"],
  });
});

test("a single write wins over a column written in the same call, whichever came first", () => {
  const world = worldRunning((_, named) => {
    named.set(CRATE, "aa:count.n", 1);
    named.write("aa:count.n", [8, 9]);
  }).step();
  expect([CRATE, TAGGED].map((entity) => world.editor.get(entity, "aa:count").n)).toEqual([1, 9]);
});

test("an error that is no fault is our own bug, and is not hidden", () => {
  const world = worldRunning(() => {
    throw new TypeError("ours");
  });
  expect(() => world.step()).toThrow("ours");
  expect(world.faults("aa")).toEqual([]);
});
