// Mods that strangers have written use these names, so a line of public-names.txt never changes or goes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { CAPABILITIES } from "../../kernel/formats/capabilities.ts";
import { publicNames } from "./public-names.ts";

const linesOf = (path: string) => readFileSync(join(INSTALL_ROOT, path), "utf8").split(/\r?\n/);

const offered = { sdk: publicNames("assembly"), testing: publicNames("testing") };
const names = Object.values(offered).flat();
const manual = linesOf("docs/sdk.md");

/** The row of a table in the manual that has the name in its first cell. */
function rowFor(name: string, section: string) {
  const lines = manual.slice(manual.indexOf(`## ${section}`));
  return lines.find((line) => line.split("|")[1]?.includes(`\`${name}\``)) ?? "";
}

test("every pinned declaration is still offered, and every one that is offered is pinned", () => {
  const declared = Object.entries(offered).flatMap(([entry, all]) =>
    all.map(({ owner, member, signature }) => `${entry} ${member ? `${owner}: ` : ""}${signature}`),
  );
  expect(declared.sort()).toEqual(linesOf("test/sdk/public-names.txt").filter(Boolean).sort());
});

test("every export has a doc comment", () => {
  expect(names.filter(({ member, doc }) => !member && !doc)).toEqual([]);
});

test("the manual lists every export with its members, and every capability", () => {
  const UNLISTED = ["scenario", "constructor", "toString"];
  const missing = (all, section: string) =>
    all
      .map(({ owner, member }) => ({ owner, name: member ?? owner }))
      .filter(({ name }) => !UNLISTED.includes(name))
      .filter(({ owner, name }) => !rowFor(owner, section).includes(`\`${name}\``));
  expect(missing(offered.sdk, "The library")).toEqual([]);
  expect(missing(offered.testing, "Scenario tests")).toEqual([]);
  expect(Object.keys(CAPABILITIES).filter((name) => !rowFor(name, "Capabilities"))).toEqual([]);
});
