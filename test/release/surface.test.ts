// surface.txt only grows. A line that has been released is never changed or taken out.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { publicSurface } from "./surface.ts";

const promised = readFileSync(new URL("surface.txt", import.meta.url), "utf8")
  .trim()
  .split(/\r?\n/);
const current = publicSurface();

test("every host function, command, flag, export and hub route that was promised is still there", () => {
  expect(promised.filter((line) => !current.includes(line))).toEqual([]);
});

test("nothing becomes public without a line in surface.txt", () => {
  expect(current.filter((line) => !promised.includes(line))).toEqual([]);
});
