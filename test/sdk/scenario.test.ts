import { afterAll, expect, test } from "vitest";
import { scenario } from "../../sdk/testing/index.ts";
import { removeSourceMods, writeSourceMod } from "../fixtures/source-mod.ts";

afterAll(removeSourceMods);

test("a scenario stops and starts a gamemode, each in the next tick", async () => {
  const world = await scenario({ mod: writeSourceMod("tag", { manifest: { role: "gamemode" } }) });
  world.step();
  world.stopGamemode();
  expect(world.gamemode).toBe("tag");
  world.step();
  expect(world.gamemode).toBeUndefined();
  world.startGamemode();
  world.step();
  expect(world.gamemode).toBe("tag");
});
