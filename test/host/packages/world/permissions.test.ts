import { expect, test } from "vitest";
import { makeLock } from "../../../../host/packages/lock/make-lock.ts";
import { codeMod, dataMod, load, places, refusal, world } from "../sample-mods.ts";

function manyCodeMods(count, fuelPerTick) {
  const ids = Array.from({ length: count }, (_, index) => `mod${index}`);
  return { ids, mods: Object.fromEntries(ids.map((id) => [id, codeMod(id, { fuelPerTick })])) };
}

test("a capability that needs a grant is refused without one, and held with one", () => {
  const mods = { aa: codeMod("aa", { caps: ["player.manage", "entity.read"] }) };
  expect(places(refusal(() => load(world(["aa"]), mods)))).toEqual([
    "error not-granted mods/aa/mod.json#/wasm/caps/0",
  ]);
  const { modSet } = load(world(["aa"], { grants: { aa: ["player.manage"] } }), mods);
  expect(modSet.mods[1].capabilities).toEqual(["entity.read", "player.manage"]);
});

test("a grant gives nothing that the manifest does not ask for", () => {
  const loaded = load(world(["aa"], { grants: { aa: ["session.host"], ab: [] } }), {
    aa: codeMod("aa"),
  });
  expect(loaded.modSet.mods[1].capabilities).toEqual([]);
  expect(places(loaded.warnings)).toEqual([
    "warning mod-not-loaded world.json#/grants/ab",
    "warning unused-grant world.json#/grants/aa/0",
  ]);
});

test("a core name has one provider, whom the world chooses", () => {
  const mods = {
    aa: dataMod("aa", { provides: ["powered"] }),
    bb: dataMod("bb", { provides: ["powered"] }),
  };
  const granting = (...ids) =>
    world(["aa", "bb"], {
      grants: Object.fromEntries(ids.map((id) => [id, ["provides:powered"]])),
    });
  const loaded = load(granting("bb"), mods);
  expect(loaded.modSet.mods.map(({ provides }) => provides)).toEqual([[], [], ["powered"]]);
  expect(places(loaded.warnings)).toEqual([
    "warning not-the-provider mods/aa/mod.json#/provides/0",
  ]);
  expect(places(refusal(() => load(granting("aa", "bb"), mods)))).toEqual([
    "error two-providers world.json#/grants/bb/0",
  ]);
  expect(refusal(() => load(granting(), mods)).map(({ code }) => code)).toEqual([
    "not-granted",
    "not-granted",
  ]);
});

test("a limit is the lesser of request and ceiling, and the ceiling if there is no request", () => {
  const mods = { aa: codeMod("aa", { fuelPerTick: 9_000_000, memMB: 2 }) };
  const clamped = load(world(["aa"]), mods);
  expect(clamped.modSet.mods[1].limits).toMatchObject({
    fuelPerTick: 5_000_000,
    memMB: 2,
    spawnMax: 256,
  });
  expect(places(clamped.warnings)).toEqual([
    "warning above-ceiling mods/aa/mod.json#/wasm/fuelPerTick",
  ]);

  const raised = load(
    world(["aa"], { limits: { aa: { fuelPerTick: 20_000_000, spawnMax: 3 } } }),
    mods,
  );
  expect(raised.modSet.mods[1].limits).toMatchObject({ fuelPerTick: 9_000_000, spawnMax: 3 });
  expect(raised.warnings).toEqual([]);
});

test("the mods' fuel must fit the world's total, which the world may raise", () => {
  const { ids, mods } = manyCodeMods(21, 5_000_000);
  const [error] = refusal(() => load(world(ids), mods));
  expect(error.message).toContain("105,000,000 fuel a tick, and the world allows 100,000,000");
  expect(load(world(ids.slice(1)), mods).modSet.mods).toHaveLength(21);
  expect(load(world(ids, { totalFuelPerTick: 105_000_000 }), mods).modSet.mods).toHaveLength(22);
});

test("mods with code, times one more than maxInstances, fit a browser page", () => {
  const { ids, mods } = manyCodeMods(121, 1);
  const maxInstances = (count) => makeLock(load(world(ids.slice(0, count)), mods), 1).maxInstances;
  expect([1, 7, 60, 61, 120].map(maxInstances)).toEqual([119, 16, 1, 0, 0]);
  expect(places(refusal(() => load(world(ids), mods)))).toEqual([
    "error too-many-wasm-mods world.json#/mods",
  ]);
});

const SETTINGS = {
  flock: { type: "int", default: 10, min: 1, max: 50 },
  loud: { type: "bool", default: true },
  mood: { type: "string", default: "calm", values: ["calm", "wild"] },
};
const withSettings = (values) =>
  load(world(["aa"], { settings: { aa: values } }), { aa: dataMod("aa", { settings: SETTINGS }) });

test("a world's settings lie over the manifest's defaults", () => {
  const { settings } = withSettings({ loud: false, flock: 50 }).modSet.mods[1];
  expect(Object.fromEntries(settings)).toEqual({ flock: 50, loud: false, mood: "calm" });
});

test.each([
  [{ flock: 51 }, "must be a 32-bit whole number from 1 to 50, not 51."],
  [{ flock: 1.5 }, "must be a 32-bit whole number from 1 to 50, not 1.5."],
  [{ loud: "true" }, 'must be true or false, not "true".'],
  [{ mood: "sad" }, 'must be "calm" or "wild", not "sad".'],
  [{ flok: 2 }, 'has no setting "flok". Did you mean "flock"?'],
  [{ constructor: 2 }, 'has no setting "constructor". It has "flock", "loud" and "mood".'],
])("the setting %j is refused", (values, message) => {
  const diagnostics = refusal(() => withSettings(values));
  expect(diagnostics).toMatchObject([{ pointer: `/settings/aa/${Object.keys(values)}` }]);
  expect(diagnostics[0].message).toContain(message);
});
