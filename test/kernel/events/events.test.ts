import { expect, test } from "vitest";
import { kernelWorld } from "../../fixtures/kernel-world.ts";
import { oneCall } from "../one-call.ts";

const PING = { open: true, fields: { n: { type: "int" }, loud: { type: "bool", default: true } } };

function listening(heard: unknown[], manifest = {}, event = "aa:Ping") {
  const run = (_, named) =>
    heard.push(...named.received(event).map((one) => ({ at: named.tick, ...one })));
  return { eventsIn: [event], run, ...manifest };
}

const raising = (valuesAt: (tick: number) => number[], manifest = {}) => ({
  eventsOut: ["aa:Ping"],
  run: (_, named) => valuesAt(named.tick).map((n) => named.raise("aa:Ping", { n })),
  ...manifest,
});

test("every listener hears an event once, the next tick, in the order raised, with its sender", () => {
  const [early, late] = [[], []];
  const once = (values: number[]) => (tick: number) => (tick === 1 ? values : []);
  kernelWorld({
    aa: { events: { ping: PING }, systems: { hear: listening(early, { phase: "input" }) } },
    bb: { systems: { say: raising(once([3])) } },
    cc: { systems: { say: raising(once([2, 1]), { phase: "environment" }) } },
    dd: { systems: { hear: listening(late, { phase: "post" }) } },
  }).step(5);
  expect(early).toEqual([
    { at: 2, sender: "cc", n: 2, loud: true },
    { at: 2, sender: "cc", n: 1, loud: true },
    { at: 2, sender: "bb", n: 3, loud: true },
  ]);
  expect(late).toEqual(early);
});

test("a system that runs every k ticks misses nothing", () => {
  const heard = [];
  const systems = { hear: listening(heard, { every: 3 }), say: raising((tick) => [tick]) };
  kernelWorld({ aa: { events: { ping: PING }, systems } }).step(7);
  expect(heard.map(({ at, n }) => `${n}@${at}`)).toEqual([
    "0@3",
    "1@3",
    "2@3",
    "3@6",
    "4@6",
    "5@6",
  ]);
});

test("an inbox is bounded for each sender, so a flood cannot push out another's events", () => {
  const heard = [];
  const world = kernelWorld({
    aa: { events: { ping: PING }, systems: { hear: listening(heard, { every: 100 }) } },
    bb: { limits: { eventsPerTick: 2 }, systems: { say: raising(() => [0, 0]) } },
    cc: { systems: { say: raising((tick) => (tick === 99 ? [7] : [])) } },
  }).step(101);
  const sixteenTicks = 16 * 2;
  expect(heard.map(({ sender }) => sender)).toEqual([...Array(sixteenTicks).fill("bb"), "cc"]);
  expect(world.mod("bb").droppedEvents).toBe(200 - sixteenTicks);
});

test("a suspended mod's inbox does not fill", () => {
  const world = kernelWorld({
    aa: { events: { ping: PING }, systems: { hear: listening([], { every: 100 }) } },
    bb: { systems: { say: raising(() => [0]) } },
  });
  world.step(5).step(5, [{ kind: "suspend-slow-mod", mod: "aa" }]);
  expect(world.state.systems.flatMap(({ inbox }) => inbox.all())).toEqual([]);
});

test("Started is heard once in a world's life, and not again after a restore", () => {
  const heard = [];
  const mods = { aa: { systems: { hear: listening(heard, {}, "Started") } } };
  const snapshot = kernelWorld(mods).step(3).snapshot();
  kernelWorld(mods, { snapshot }).step(3);
  expect(heard).toEqual([{ at: 0, sender: "core" }]);
});

test.each([
  ["its own", "aa:Mine", [], true],
  ["another's open one", "bb:Open", [], true],
  ["another's closed one", "bb:Closed", [], false],
  ["a core one that it provides", "OnSunrise", ["OnSunrise"], true],
  ["a core one that it does not", "OnSunrise", [], false],
  ["the kernel's own", "Started", ["Started"], false],
])("may a mod raise %s? (%s)", (_, event, provides, allowed) => {
  const mods = {
    aa: { provides, events: { mine: {} } },
    bb: { events: { open: { open: true }, closed: {} } },
  };
  const system = { eventsOut: [event] };
  const { world, fault } = oneCall(mods, { system }, (_call, named) => named.raise(event));
  expect(fault?.kind).toBe(allowed ? undefined : "denied");
  expect(world.state.raised.map(({ type }) => type.name)).toEqual(allowed ? [event] : []);
});

test("an event's values must be its own fields, and of their size", () => {
  const aa = { events: { ping: PING, pong: PING } };
  const raise = (label: string, size: number) =>
    oneCall({ aa }, { system: { eventsOut: ["aa:Ping"] } }, ({ events, state: { vocabulary } }) => {
      const column = vocabulary.eventColumns.named(label);
      events.raise(vocabulary.events.named("aa:Ping"), [column], new Uint8Array(size));
    }).fault?.message;
  expect(raise("aa:Ping.n", 4)).toBeUndefined();
  expect(raise("aa:Pong.n", 4)).toContain('aa:Pong.n is not a field of "aa:Ping"');
  expect(raise("aa:Ping.n", 3)).toContain("takes 4 bytes, not 3");
  expect(raise("aa:Ping.n", 5)).toContain("take 4 bytes, not 5");
});
