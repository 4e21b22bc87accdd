import { expect, test } from "vitest";
import { libraryOf, zipOf } from "../../fixtures/client-library.ts";

const ON = () => ({ isOn: true, grants: [], settings: new Map() });
const SIZED = { manifest: { settings: { size: { type: "int", default: 2, min: 0, max: 9 } } } };
const idsOf = ({ world }) => world.mods.map(({ id }) => id);

test("the first choice is the world's, and a mod that is switched off takes its tables with it", () => {
  const tables = { settings: { aa: { size: 5 } }, limits: { aa: { spawnMax: 1 } } };
  const library = libraryOf({ aa: SIZED, bb: {} }, { mods: ["aa@^1"], ...tables });
  const choice = library.firstChoice();
  expect(library.load(choice).modSet.mods.slice(1)).toMatchObject([
    { id: "aa", settings: new Map([["size", 5]]), limits: { spawnMax: 1 } },
  ]);
  choice.get("aa").isOn = false;
  choice.get("bb").isOn = true;
  expect(idsOf(library.review(choice))).toEqual(["core", "bb"]);
  expect(library.review(choice).diagnostics).toEqual([]);
});

test.each(["constructor", "__proto__"])("a mod called %s keeps its settings", (id) => {
  const library = libraryOf({});
  library.add("mod.zip", zipOf(id, SIZED));
  const choice = new Map([[id, { ...ON(), settings: new Map([["size", 7]]) }]]);
  expect(library.load(choice).modSet.mods[1]).toMatchObject({
    id,
    settings: new Map([["size", 7]]),
  });
});

test("a dropped-in mod is granted nothing until the player allows it", () => {
  const library = libraryOf({});
  library.add("aa.zip", zipOf("aa", { provides: ["powered"] }));
  const refused = library.review(new Map([["aa", ON()]]));
  expect(refused.world).toBeUndefined();
  expect(refused.diagnostics).toMatchObject([{ code: "not-granted" }]);
  expect(refused.listings[1].permissions).toMatchObject([
    { name: "provides:powered", needsGrant: true },
  ]);
  const allowed = new Map([["aa", { ...ON(), grants: ["provides:powered"] }]]);
  expect(library.load(allowed).modSet.mods[1].provides).toEqual(["powered"]);
});

test("a zip stands in for the served release until it is removed", () => {
  const library = libraryOf({ aa: SIZED }, { mods: ["aa@1.0.0"], settings: { aa: { size: 5 } } });
  const version = () => library.load(library.firstChoice()).modSet.mods[1].version;
  library.add("new.zip", zipOf("aa", { manifest: { version: "2.0.0-beta.1" } }));
  expect(version()).toBe("2.0.0-beta.1");
  library.remove("aa");
  expect(version()).toBe("1.0.0");
});

test("a zip that is damaged, or takes an official name, changes nothing", () => {
  const library = libraryOf({});
  expect(() => library.add("cut.zip", zipOf("aa", {}).subarray(0, 40))).toThrow(/cut\.zip/);
  expect(() => library.add("core.zip", zipOf("core", {}))).toThrow(/reserved for an official mod/);
  expect(library.review(new Map()).listings).toMatchObject([
    { id: "core", official: true, isRequired: true },
  ]);
});

test("code that the sandbox would refuse is refused at review", () => {
  const library = libraryOf({
    aa: { caps: [], systems: { main: { run: "(drop (call $spawning.left))" } } },
  });
  const { world, diagnostics } = library.review(library.firstChoice());
  expect(world).toBeUndefined();
  expect(diagnostics[0].message).toContain("spawn:session");
});
