import { expect, test } from "vitest";
import { kernelWorld } from "../../fixtures/kernel-world.ts";

/** Runs the functions as one mod's systems, in order. */
function limitedTo(limits, ...runs) {
  const manifest = { writes: ["aa:tag"], eventsOut: ["aa:Ping"] };
  const systems = Object.fromEntries(runs.map((run, index) => [`s${index}`, { ...manifest, run }]));
  return kernelWorld({
    aa: { limits, components: { tag: {} }, classes: { crate: {} }, events: { ping: {} }, systems },
  });
}

const firstFault = (world) => world.faults("aa").map(({ tick, message }) => [tick, message])[0];
const spawn = (_, named) => named.spawn("aa:class/crate");

test("spawns count while they live, and placed entities do not", () => {
  const world = limitedTo({ spawnMax: 3 }, spawn);
  world.place("aa:class/crate");
  expect(firstFault(world.step(4))).toEqual([3, expect.stringContaining("limit of 3 spawns")]);
  expect(world.editor.entitiesWith("transform")).toEqual([2, 3, 4, 5]);
});

test("despawning makes room", () => {
  const world = limitedTo({ spawnMax: 2 }, (call, named) => {
    const entity = spawn(call, named);
    if (named.tick > 0) call.entities.despawn(entity - 1);
  });
  expect(world.step(10).faults("aa")).toEqual([]);
  expect(world.editor.entitiesWith("transform")).toEqual([11]);
});

test("a tick's spawns are bounded across systems, even if each is despawned at once", () => {
  const left = [];
  const churn = (call, named) => {
    left.push(call.entities.spawnsLeft);
    call.entities.despawn(spawn(call, named));
  };
  limitedTo({ spawnMax: 5 }, churn, churn).step(2);
  expect(left).toEqual([5, 4, 5, 4]);
});

test("a mod's systems share its events for the tick", () => {
  const raiseTwo = (_, named) => [named.raise("aa:Ping"), named.raise("aa:Ping")];
  expect(limitedTo({ eventsPerTick: 4 }, raiseTwo, raiseTwo).step(3).faults("aa")).toEqual([]);
  const world = limitedTo({ eventsPerTick: 3 }, raiseTwo, raiseTwo).step();
  expect(firstFault(world)).toEqual([0, expect.stringContaining("limit of 3 events")]);
  expect(world.state.raised).toHaveLength(2);
});

test("added components count while they live, and are returned when their entity goes", () => {
  const tagNew = (call, named) => named.add(spawn(call, named), "aa:tag");
  const hoarder = limitedTo({ attachments: 2 }, tagNew).step(3);
  expect(firstFault(hoarder)).toEqual([2, expect.stringContaining("limit of 2 components")]);
  const tidy = limitedTo({ attachments: 1 }, tagNew, (call) =>
    call.entities.despawn(call.nextEntity - 1),
  );
  expect(tidy.step(5).faults("aa")).toEqual([]);
});

test("storage holds exactly its quota: 32 bytes an entry, 2 a character, and the value", () => {
  const storing = (size: number) =>
    limitedTo({ storageKB: 1 }, (call) => call.storage.set("abcd", new Uint8Array(size))).step(3);
  expect(storing(1024 - 32 - 8).faults("aa")).toEqual([]);
  expect(firstFault(storing(1024 - 32 - 8 + 1))[1]).toContain("storage is full (limit 1 KB)");
});

test("a key removed in a call makes room in the same call", () => {
  const world = limitedTo({ storageKB: 1 }, (call, named) => {
    call.storage.set(`k${named.tick - 1}`, undefined);
    call.storage.set(`k${named.tick}`, new Uint8Array(900));
  });
  expect(world.step(3).faults("aa")).toEqual([]);
  expect(world.mod("aa").storage.usedBytes).toBe(32 + 4 + 900);
});

test("a key has at most 256 characters, and `__proto__` is one like any other", () => {
  const storing = (key: string) =>
    limitedTo({}, (call) => call.storage.set(key, Uint8Array.of(1))).step();
  expect(storing("k".repeat(256)).faults("aa")).toEqual([]);
  expect(firstFault(storing("k".repeat(257)))[1]).toContain("256 characters, not 257");
  expect(storing("__proto__").mod("aa").storage.get("__proto__")).toEqual(Uint8Array.of(1));
});

test("a mod's systems share its fuel, and after running out the rest wait for the next tick", () => {
  const offered = [];
  const spending = (name: string, fuel: number) => (call, named) => {
    if (!call.isTrial) offered.push([name, call.fuel]);
    call.fuel -= named.tick === 0 ? fuel : 10;
  };
  const world = limitedTo(
    { fuelPerTick: 100 },
    spending("a", 60),
    spending("b", 41),
    spending("c", 0),
  );
  world.step(2);
  expect(offered).toEqual([
    ["a", 100],
    ["b", 40],
    ["a", 100],
    ["b", 90],
    ["c", 80],
  ]);
  expect(world.mod("aa").fuelPeak).toBe(100);
});

test("spawning and despawning for ever is held to a thirty-second of spawnMax a tick", () => {
  const spawned: number[] = [];
  const churn = (call, named) => {
    spawned.push(call.entities.spawnsLeft);
    while (call.entities.spawnsLeft > 0) call.entities.despawn(spawn(call, named));
  };
  limitedTo({ spawnMax: 64 }, churn).step(40);
  expect(spawned.slice(0, 16)).toEqual(Array(16).fill(64));
  expect(spawned.slice(-10)).toEqual(Array(10).fill(2));
});
