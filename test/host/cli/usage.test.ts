import { expect, test } from "vitest";
import { project } from "./packages/command-line.ts";

// To Node, an empty address means every address.
test.each(["hub", "serve"])("%s refuses an empty --host before it listens", async (command) => {
  const { code, err } = await project({}).run(`${command} --port 0 --host `);
  expect([code, err]).toEqual([2, expect.stringContaining("0.0.0.0 for all")]);
});

test("an error about an option has no line and column, and one about a file has", async () => {
  const folder = project({ "world.json": "{" });
  expect((await folder.run("publish gulls.zip")).err).toMatch(/^--hub error: no hub is named/);
  expect((await folder.run("check world.json")).err).toMatch(/^world\.json:1:\d+ error: /);
});
