import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { PAGES, proseOf } from "./manual.ts";

/** As GitHub makes them. */
function anchorsOf(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function linksOf(page: string) {
  return [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(
    ([, path, anchor]) => ({ file: path ? posix.join(posix.dirname(page), path) : page, anchor }),
  );
}

test("every link leads to a file, and to a heading if it names one", () => {
  const broken = PAGES.flatMap((page) =>
    linksOf(page)
      .filter(
        ({ file, anchor }) =>
          !existsSync(join(INSTALL_ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
      )
      .map((link) => ({ page, ...link })),
  );
  expect(broken).toEqual([]);
});

test("the README links to every page", () => {
  const linked = new Set(["README.md", ...linksOf("README.md").map(({ file }) => file)]);
  expect(PAGES.filter((page) => !linked.has(page))).toEqual([]);
});

test("every source path that a page names is there", () => {
  const path = /`((?:kernel|host|sdk|mods|content|examples|test|\.ci)\/[a-z\d_./-]+)`/g;
  // In a mod's own folder, these are `test/` and `mods/` too.
  const ofAMod = /^(test\/[\w.-]+\.mjs|mods\/map\/)$/;
  const missing = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(path)]
      .filter(([, name]) => !ofAMod.test(name) && !existsSync(join(INSTALL_ROOT, name)))
      .map(([, name]) => `${page}: ${name}`),
  );
  expect(missing).toEqual([]);
});
