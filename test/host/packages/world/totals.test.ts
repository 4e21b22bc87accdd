import { expect, test } from "vitest";
import { installedBundle } from "../../../../host/disk/installed-bundle.ts";
import { memoryFiles } from "../../../../host/packages/files/mod-files.ts";
import { loadWorld } from "../../../fixtures/load-world.ts";
import { watModFiles, watModSet } from "../../../fixtures/wat-world.ts";
import { world } from "../sample-mods.ts";

const table = (count: number, value: object) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`n${n}`, value]));

test("a mod may have 64 systems, and no more", () => {
  expect(watModSet({ aa: { systems: table(64, {}) } }).catalogue.ofKind("system")).toHaveLength(64);
  expect(() => watModSet({ aa: { systems: table(65, {}) } })).toThrow("the limit of 64 systems");
});

test("a mod may have 1,024 component fields, and no more", () => {
  const wide = { fields: table(64, { type: "bool" }) };
  expect(watModSet({ aa: { components: table(16, wide) } }).mods).toHaveLength(2);
  expect(() => watModSet({ aa: { components: table(17, wide) } })).toThrow(
    "1,024 component fields",
  );
});

test("a file that cannot be read is not also reported wherever it is named", () => {
  const files = watModFiles("aa", { classes: { child: { extends: ["aa:class/parent"] } } });
  files.set("class/parent.json", "<html>");
  const load = () =>
    loadWorld({
      world: world(["aa"]),
      mods: [memoryFiles("mods/aa", files)],
      bundle: installedBundle(),
    });
  expect(load).toThrow(/^mods\/aa\/class\/parent\.json:1:1 error: [^\n]*$/);
});
