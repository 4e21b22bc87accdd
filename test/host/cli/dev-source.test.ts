// One session of an author's, in order: each test goes on from the last.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { develop } from "../../fixtures/development.ts";
import { removeSourceMods, writeSourceMod } from "../../fixtures/source-mod.ts";

const MAIN = "assembly/index.ts";
const source = (step: number, more = "") => `import { log, storage } from "modyard/sdk";
import { Tally } from "./generated";
log("starting with ${step}");
export function count(): void {
  Tally.world.total += ${step};
  storage.setNumber("ticks", storage.getNumber("ticks") + 1);
  ${more}
}
export function idle(): void {}
`;

const folder = writeSourceMod("aa", {
  code: "export function count(): void { missing(); }\nexport function idle(): void {}",
  components: { tally: { world: true, fields: { total: { type: "int" } } } },
  systems: { count: { writes: ["aa:tally"] }, idle: {} },
});
let dev: Awaited<ReturnType<typeof develop>>;
const world = () => dev.workshop.stage.world;
const tally = () => world().editor.get(1, "aa:tally");
const ticksCounted = () => {
  const { buffer, byteOffset } = world().state.mods.named("aa").storage.get("ticks");
  return new DataView(buffer, byteOffset).getFloat64(0, true);
};

function gainInATick() {
  const before = tally().total;
  world().step();
  return tally().total - before;
}

beforeAll(async () => {
  dev = await develop(folder);
});
afterAll(async () => {
  await dev.stop();
  removeSourceMods();
});

test("a mod that does not compile at first is shown its line, and starts once it does", async () => {
  expect(dev.opening).toMatch(
    /^assembly\/index.ts:1:33 error: .*missing.*\n {2}1 \| export function count.*\n {38}\^\n/,
  );
  dev.write(MAIN, source(1));
  expect(await dev.until(/Press Ctrl/)).toContain("[0] aa: starting with 1");
  dev.workshop.stage.pacer.setRunning(false);
  expect(gainInATick()).toBe(1);
});

test("changed code, saved by rename, is swapped in place and keeps its state", async () => {
  const [before, total] = [world(), tally().total];
  dev.writeByRename(MAIN, source(100));
  expect(await dev.outcome()).toMatch(/aa: starting with 100\nReloaded aa's code/);
  expect(world()).toBe(before);
  expect(tally().total).toBe(total + 100);
  expect(ticksCounted()).toBe(world().tick);
});

test("code that traps is shown its line, and the old build runs on without missing a tick", async () => {
  const total = tally().total;
  dev.write(MAIN, source(7, 'assert(Tally.world.total < 0, "red \\u001b[31m");'));
  const output = await dev.outcome();
  expect(output).toContain("red \\u001b[31m");
  expect(output).toMatch(
    /at count \(assembly\/index.ts:7\)\n.*\n {2}7 \| {3}assert.*\nNot reloaded/,
  );
  expect(tally().total).toBe(total + 100);
  expect(ticksCounted()).toBe(world().tick);
  expect(world().mods()[1]).toMatchObject({ status: "running", faults: [] });
});

test("with a system fewer and a field more, the system is gone and the state is kept", async () => {
  const total = tally().total;
  rmSync(join(folder, "system/idle.json"));
  dev.edit("component/tally.json", '"total":', '"best": { "type": "int", "default": 9 }, "total":');
  dev.write(MAIN, source(5).replace(/export function idle.*/, ""));
  expect(await dev.outcome()).toContain("Reloaded aa's files");
  expect(world().state.systems.map(({ id }) => id)).toEqual(["aa:system/count"]);
  expect(tally()).toEqual({ total: total + 5, best: 9 });
  expect(ticksCounted()).toBe(world().tick);
  // What the builds wrote has set off no more of them.
  expect(dev.output.match(/starting with/g)).toHaveLength(4);
});
