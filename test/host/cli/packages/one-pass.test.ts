import { expect, test } from "vitest";
import { dataMod, json, manifest, world } from "../../packages/sample-mods.ts";
import { project } from "./command-line.ts";

const classWith = (id, parent) => json({ format: 1, kind: "class", id, extends: [parent] });

/** `aa` builds on `lib`, and has one mistake that only the whole catalogue can show. */
function folderWith({ aa = {}, lib = {}, inWorld = {} }) {
  return project({
    "world.json": json(world(["aa"], inWorld)),
    "mods/aa": {
      "mod.json": json(manifest("aa", { depends: { lib: "^1" }, ...aa })),
      "bus.json": classWith("aa:prop/bus", "lib:prop/car"),
      "van.json": classWith("aa:prop/van", "aa:prop/none"),
    },
    "mods/lib": dataMod("lib", lib),
  });
}

async function errorsOf(folder, path) {
  const { diagnostics } = await folder.report(`check ${path}`);
  return diagnostics.map(
    ({ code, file, pointer }) => `${code} ${file.split("/").pop()}#${pointer}`,
  );
}

const IN_DOCUMENT = "unknown-reference van.json#/extends/0";

test.each([
  ["a bad value", { aa: { role: "never" } }, "invalid-value mod.json#/role"],
  ["a missing key", { aa: { title: undefined } }, "missing-key mod.json#"],
  [
    "a misspelt depends",
    { aa: { depends: undefined, depend: { lib: "*" } } },
    "unknown-key mod.json#/depend",
  ],
  ["a bad range", { aa: { depends: { lib: "new" } } }, "invalid-range mod.json#/depends/lib"],
  ["a missing mod", { lib: { id: "other" } }, "missing-mod mod.json#/depends/lib"],
  ["a missing version", { lib: { version: "2.0.0" } }, "missing-version mod.json#/depends/lib"],
  ["a broken dependency", { lib: { role: "never" } }, "invalid-value mod.json#/role"],
  ["a circle", { lib: { depends: { aa: "*" } } }, "depends-cycle mod.json#/depends/lib"],
])("%s neither hides a document's error nor causes another", async (_, faults, first) => {
  const folder = folderWith(faults);
  expect(await errorsOf(folder, "world.json")).toEqual([first, IN_DOCUMENT]);
  expect(await errorsOf(folder, "mods/aa")).toEqual([first, IN_DOCUMENT]);
});

test.each([
  [
    { components: { rules: { preset: "rules3" } } },
    "invalid-value world.json#/components/rules/preset",
  ],
  [{ mods: ["Not An Id", "aa"] }, "invalid-value world.json#/mods/0"],
  [{ mods: ["aa", "nope"] }, "missing-mod world.json#/mods/1"],
  [{ colour: "red" }, "unknown-key world.json#/colour"],
])("nor does a world with %j", async (inWorld, first) => {
  expect(await errorsOf(folderWith({ inWorld }), "world.json")).toEqual([first, IN_DOCUMENT]);
});

test("a manifest that is not JSON still has its documents' shapes checked", async () => {
  const folder = folderWith({});
  folder.write({ "mods/aa": { "mod.json": "{", "van.json": classWith("aa:prop/van", 1) } });
  expect(await errorsOf(folder, "world.json")).toEqual([
    "json-syntax mod.json#",
    "invalid-value van.json#/extends/0",
  ]);
});

test("a dependency that cannot be read does not hide the errors of the others", async () => {
  const folder = folderWith({});
  folder.write({ "mods/lib/big.json": new Uint8Array(2 ** 25 + 1) });
  expect(await errorsOf(folder, "world.json")).toEqual(["too-large lib#", IN_DOCUMENT]);
});
