// A player's folder as the first release wrote it: the town with three packed examples, its lock, and
// the portable part of a save. Every later version must open it, so it is never written again.
import { join } from "node:path";
import { expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { scenario } from "../../sdk/testing/index.ts";
import { project } from "../host/cli/packages/command-line.ts";

const FOLDER = join(INSTALL_ROOT, "test/fixtures/stored/folder-1");
const SAVED = { tick: 300, entities: 1172 };

test("the world opens under its lock, and its save with nothing left dormant", async () => {
  const line = `run ${FOLDER}/world.json --load ${FOLDER}/town.mysave --ticks 1 --strict --json`;
  const { code, out, err } = await project({}).run(line);
  expect(code, err).toBe(0);
  const { tick, entities, mods } = JSON.parse(out);
  expect(tick).toBe(SAVED.tick + 1);
  // A later town may have more in it.
  expect(entities).toBeGreaterThanOrEqual(SAVED.entities);
  expect(mods.filter(({ status }) => status !== "running")).toEqual([]);
  expect(err).not.toMatch(/Kept until it returns|Left over, and kept/);
});

test("the hoverboard, as it was compiled then, still carries a rider at 10 m/s", async () => {
  const world = await scenario({ mod: join(FOLDER, "mods/hoverboard.zip") });
  const ada = world.join("Ada");
  world.step(60);
  ada.walkTo([0, 0, -2.5]);
  ada.lookAt(world.entities("hoverboard:board")[0]);
  ada.press("use");
  world.step();
  ada.move(0, 1);
  world.step(240);
  expect(Math.hypot(...ada.velocity)).toBeCloseTo(10, 0);
});
