// The town's generated missions, played in private instances by scripted input.
import { expect, test } from "vitest";
import { RunningScenario } from "../../sdk/testing/running-scenario.ts";
import { townMods } from "../fixtures/living-world.ts";
import { apart, streetAt, wayBetween } from "../fixtures/town-driver.ts";
import { deliver, ending, RINGS, race, shown, startAndGetIn } from "../fixtures/town-missions.ts";

const SEEDS = Array.from({ length: 50 }, (_, seed) => String(seed));

const modSet = await townMods();

function started(ring: number[], seed = "0") {
  const world = new RunningScenario(modSet, "missions", { seed, private: true });
  const player = startAndGetIn(world, ring);
  return { world, player };
}

test.for(SEEDS)("the race of seed %s can be won, and is laid along the roads", (seed) => {
  const { world, player } = started(RINGS.race, seed);
  const gates = race(world, player);
  console.log(seed, world.tick, ending(world), world.mod().fuelPeak);
  expect(ending(world)).toMatchObject({ succeeded: true });
  expect(gates).toHaveLength(7);
  for (const gate of gates) expect(apart(streetAt(gate).on, gate)).toBeLessThan(0.01);
  const { lengthM } = wayBetween(RINGS.race, gates[6]);
  expect(lengthM).toBeGreaterThan(619.9);
  expect(lengthM).toBeLessThan(720.1);
});

test.for(SEEDS)("the delivery of seed %s can be made", (seed) => {
  const { world, player } = started(RINGS.delivery, seed);
  const address = shown(player, "task").at(-1).text;
  deliver(world, player);
  console.log(seed, world.tick, ending(world), address);
  expect(ending(world)).toMatchObject({ succeeded: true, money: 180 });
});
