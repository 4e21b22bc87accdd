import { expect, test } from "vitest";
import { TickChecksum } from "../../../kernel/state/checksum/tick-checksum.ts";
import { kernelWorld } from "../../fixtures/kernel-world.ts";

const NUMBER = { fields: { n: { type: "int" } } };
const CRATE = 2;
const POINT = { xM: 0, zM: 0 };

function modsRunning(run = undefined, phase = "systems") {
  const carried = { components: { "aa:count": {}, "aa:glow": {} } };
  const main = {
    phase,
    writes: ["aa:count", "aa:glow", "aa:halo"],
    queries: { All: { with: ["aa:count", "aa:glow"] } },
    run,
  };
  return {
    aa: {
      components: {
        count: NUMBER,
        tag: {},
        mark: {},
        glow: { ...NUMBER, cosmetic: true },
        halo: { cosmetic: true },
      },
      classes: { crate: carried, twin: carried },
      events: { ping: NUMBER, pong: NUMBER },
      fields: { heat: { cellM: 1, min: 0, max: 9 } },
      systems: { main, rare: { every: 100, eventsIn: ["aa:Ping"] } },
    },
    bb: {},
  };
}

/** Its caches are warm, so a change that fails to clear one shows. */
function warmWorld(mods = modsRunning(), options = {}) {
  const world = kernelWorld(mods, options);
  for (let index = 0; index < 130; index++) world.place("aa:class/crate");
  world.editor.setField("aa:heat", 1, POINT);
  world.mod("aa").storage.set("key", Uint8Array.of(1));
  world.step().hash();
  return world;
}

const tag = (world, name: string, payer: string) =>
  world.state.entities.attach(
    world.state.vocabulary.components.named(name),
    [CRATE],
    world.mod(payer),
  );
const placeAs = (world, classId: string, owner: string, instanceId: string) =>
  world.editor.place(classId, { owner, instanceId });
const heatOf = (world) => world.state.gridOf(world.state.vocabulary.fields.named("aa:heat"));

const CHANGES = {
  nothing: () => {},
  tick: (world) => world.step(),
  value: (world) => world.editor.set(CRATE, "aa:count", { n: 1 }),
  "value of another entity": (world) => world.editor.set(131, "aa:count", { n: 1 }),
  entity: (world) => placeAs(world, "aa:class/crate", "aa", "one"),
  "entity's class": (world) => placeAs(world, "aa:class/twin", "aa", "one"),
  "entity's owner": (world) => placeAs(world, "aa:class/crate", "bb", "one"),
  "entity's name": (world) => placeAs(world, "aa:class/crate", "aa", "two"),
  "next id": (world) => world.state.entities.destroy([world.place("aa:class/crate")]),
  removal: (world) => world.state.entities.destroy([CRATE]),
  component: (world) => tag(world, "aa:tag", "aa"),
  "component's kind": (world) => tag(world, "aa:mark", "aa"),
  "component's payer": (world) => tag(world, "aa:tag", "bb"),
  cell: (world) => world.editor.setField("aa:heat", 2, POINT),
  tile: (world) => heatOf(world).edit(1, 0, world.mod("aa")),
  "tile's place": (world) => heatOf(world).edit(0, 1, world.mod("aa")),
  "tile's payer": (world) => heatOf(world).edit(1, 0, world.mod("bb")),
  "cleared tile": (world) => heatOf(world).removeTile(0, 0),
  background: (world) => world.editor.setField("aa:heat", 2),
  event: (world) => world.editor.raise("aa:Ping", { n: 1 }, "aa"),
  "event's value": (world) => world.editor.raise("aa:Ping", { n: 2 }, "aa"),
  "event's type": (world) => world.editor.raise("aa:Pong", { n: 1 }, "aa"),
  "event's sender": (world) => world.editor.raise("aa:Ping", { n: 1 }, "bb"),
  "waiting inbox": (world) => [world.editor.raise("aa:Ping", { n: 1 }, "aa"), world.step()],
  "stored value": (world) => world.mod("aa").storage.set("key", Uint8Array.of(2)),
  "stored key": (world) => world.mod("aa").storage.set("", new Uint8Array()),
  "storage's owner": (world) => world.mod("bb").storage.set("", new Uint8Array()),
  "removed key": (world) => world.mod("aa").storage.set("key", undefined),
  "random stream": (world) => world.mod("aa").random.nextWord(),
};

const fresh = (world, mods = modsRunning()) =>
  kernelWorld(mods, { snapshot: world.snapshot() }).hash();

test("everything that the hash covers gives a hash of its own, equal to one computed afresh", () => {
  const causes = new Map();
  for (const [name, change] of Object.entries(CHANGES)) {
    const world = warmWorld();
    change(world);
    expect(causes.get(world.hash()), name).toBeUndefined();
    expect(world.hash(), name).toBe(fresh(world));
    causes.set(world.hash(), name);
  }
});

test("the tick checksum follows each change, and equals one computed afresh", () => {
  const causesBySum = new Map();
  for (const [name, change] of Object.entries(CHANGES)) {
    const world = warmWorld();
    const checksum = new TickChecksum(world.state);
    checksum.take();
    change(world);
    const sum = checksum.take();
    const restored = kernelWorld(modsRunning(), { snapshot: world.snapshot() });
    expect(sum, name).toBe(new TickChecksum(restored.state).take());
    causesBySum.set(sum, [...(causesBySum.get(sum) ?? []), name]);
  }
  // What it passes over.
  expect([...causesBySum.values()].filter((causes) => causes.length > 1)).toEqual([
    ["tick", "waiting inbox"],
    ["entity", "entity's name"],
    ["component", "component's payer"],
    ["tile", "tile's payer"],
    ["event", "event's sender"],
  ]);
});

test("a column written whole reaches every block of the hash", () => {
  const mods = modsRunning((_, named) =>
    named.write(
      "aa:count.n",
      named.entities().map(() => named.tick),
    ),
  );
  const world = warmWorld(mods).step();
  expect(world.hash()).toBe(fresh(world));
  expect(world.hash()).not.toBe(warmWorld().step().hash());
});

test("cosmetic components and a post system's draws are outside it", () => {
  const decorate = (call, named) => {
    named.write(
      "aa:glow.n",
      named.entities().map(() => Math.floor(1000 * call.random.nextFraction())),
    );
    named.add(CRATE + named.tick, "aa:halo");
  };
  const world = warmWorld(modsRunning(decorate, "post")).step(2);
  expect(world.editor.entitiesWith("aa:halo")).toEqual([2, 3, 4]);
  expect(world.hash()).toBe(warmWorld().step(2).hash());
});

test("it depends on the seed, and not on the order of changes or of mods", () => {
  expect(warmWorld(modsRunning(), { seed: "1" }).hash()).not.toBe(warmWorld().hash());
  const { aa, bb } = modsRunning();
  const [forwards, backwards] = [warmWorld({ aa, bb }), warmWorld({ bb, aa })];
  const names = [
    "component",
    "component's kind",
    "tile",
    "tile's place",
    "stored key",
    "stored value",
  ];
  for (const name of names) CHANGES[name](forwards);
  for (const name of names.toReversed()) CHANGES[name](backwards);
  expect(backwards.hash()).toBe(forwards.hash());
});

test("the tick checksum tells apart positions that differ only in their fractions", () => {
  const sumAt = (x) => {
    const world = warmWorld();
    world.editor.set(CRATE, "transform", { position: [x, 0, 0] });
    return new TickChecksum(world.state).take();
  };
  expect(sumAt(0.25)).not.toBe(sumAt(0.5));
});
