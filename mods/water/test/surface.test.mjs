import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";
import { LEVEL_M, near, tank } from "./tank.mjs";

test("a pond placed by an overlay holds things up, and is published while a player is near", async () => {
  const world = await scenario({ with: ["test/yard", "test/garden"] });
  const [inside, outside] = [502, 506].map((x) =>
    world.place("yard:prop/baulk", { position: [x, 1.2, 0] }),
  );
  const ada = world.join("Ada", { position: [490, 0, 0] });
  world.setField("tide", 2);
  world.step(150);
  near(world.get(inside, "transform").position[1], 1, 0.02);
  near(world.get(outside, "transform").position[1], 0.2, 0.02);
  assert.deepEqual(
    [502, 506].map((x) => world.sample("water_level", x, 0)),
    [1, -1000],
  );
  assert.equal(world.sample("water_rise", 502, 0), 0);
  ada.leave();
  world.step(15);
  assert.equal(world.sample("water_level", 502, 0), -1000);
});

test("the flood tide raises a river and turns its current upstream", async () => {
  const { world } = await tank({ tideM: 2, flowMs: 0.3 });
  world.join();
  world.step(45);
  near(world.sample("flow_south", 0, 0), -0.3, 1e-6);
  assert.equal(world.sample("wave_height", 0, 0), 0);
  world.setField("tide", -0.5);
  world.setField("tide_rate", 1.5);
  world.step(90);
  near(world.sample("water_level", -30, -30), LEVEL_M - 0.5, 1e-6);
  near(world.sample("water_rise", 0, 0), -0.5, 1e-6);
  near(world.sample("flow_south", -30, -30), 0.6 * 1.5 - 0.3, 1e-6);
});

test("wind raises waves by its speed and fetch, and a crate rides them at their period", async () => {
  const { world, drop, heightOf } = await tank();
  world.join("Ada", { position: [20, 0, 0] });
  world.setField("wind_east", 20);
  world.set(world.worldEntity, "water:sea", { windEastMs: 20 });
  const crate = drop("ncl:prop/crate", 0, LEVEL_M);
  world.step(120);
  const waveM = 0.0016 * 20 * Math.sqrt(400 / 9.81);
  near(world.sample("wave_height", 0, 0), waveM, 0.001);

  // In deep water, a wave 9 m long passes in √(2π × 9 ÷ g) seconds.
  const periodTicks = Math.round(60 * Math.sqrt((2 * Math.PI * 9) / 9.81));
  const heights = Array.from({ length: 2 * periodTicks }, () => {
    world.step();
    return heightOf(crate);
  });
  near(Math.max(...heights) - Math.min(...heights), waveM, 0.1 * waveM);
  for (const tick of [0, 40, 80]) near(heights[tick], heights[tick + periodTicks], 0.01);
});
