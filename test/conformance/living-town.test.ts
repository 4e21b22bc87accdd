import { expect, test } from "vitest";
import { RunningScenario } from "../../sdk/testing/running-scenario.ts";
import { LIVING_MODS, townMods } from "../fixtures/living-world.ts";

const STORMY_NIGHT = { clock: { hour: 23.5, timeScale: 600 }, weather: { start: "thunder" } };

/** It throws if any mod faults. */
function visit(modSet, ticks: number) {
  const town = new RunningScenario(modSet, "core", { seed: "7" });
  town.join();
  town.step(ticks);
  const lamps = town.entities("photocell").map((lamp) => town.get(lamp, "photocell").on);
  return { town, lamps: new Set(lamps), wet: town.sample("wet", 0, 0) };
}

test("the town starts on a dry, bright, overcast day, with the wind strongest on the river", async () => {
  const { town, lamps, wet } = visit(await townMods(), 40);
  expect([lamps, wet]).toEqual([new Set([false]), 0]);
  expect(town.get(town.worldEntity, "outlook").kind).toBe("overcast");
  expect(town.sample("ambient_light", 0, 0)).toBeGreaterThan(20_000);
  expect(town.entities("weather:blown")).toEqual([]);
  expect([town.sample("wind_exposure", 0, 0), town.sample("wind_exposure", 0, 454)]).toEqual([
    1, 1.5,
  ]);
});

test("a stormy night lights the lamps and wets the streets, the same way twice", async () => {
  const modSet = await townMods({ settings: STORMY_NIGHT });
  const [first, second] = [visit(modSet, 40), visit(modSet, 40)];
  expect([first.lamps, first.wet]).toEqual([new Set([true]), 1]);
  expect(second.town.hash()).toBe(first.town.hash());
});

test.for(LIVING_MODS)("the town runs without %s, and the others carry on", async (id) => {
  const modSet = await townMods({ without: [id], settings: STORMY_NIGHT });
  // It would have come back if another mod depended on it.
  expect(modSet.mods.map((mod) => mod.id)).not.toContain(id);
  const { town, lamps, wet } = visit(modSet, 40);
  expect([lamps, wet]).toEqual([new Set([id !== "clock"]), id === "weather" ? 0 : 1]);

  const shed = town.instance("gen#PARK.shed.1");
  const [x, , z] = town.get(shed, "transform").position as number[];
  town.fire(shed, "Ignite");
  town.fire(town.instance("gen#SUBSTATION.feeder-pillar.1"), "Toggle");
  town.step(120);
  expect(town.sample("mains", 0, 0)).toBe(id === "power" ? 1 : 0);
  expect(town.get(town.instance("gen#QUAY.launch.1"), "buoyancy").submerged > 0).toBe(
    id !== "water",
  );
  expect(town.get(shed, "combustible").isAlight).toBe(id !== "fire");
  expect(town.sample("heat", x, z) > 0).toBe(id !== "fire" && id !== "heat");
});

test("the hydrant by the spawn puts out the car beside it", async () => {
  const town = new RunningScenario(await townMods(), "core", {});
  const nearest = (component: string) => {
    const fromSpawn = (one: number) =>
      Math.hypot(...(town.get(one, "transform").position as number[]));
    return town.entities(component).sort((a, b) => fromSpawn(a) - fromSpawn(b))[0];
  };
  const car = nearest("road_vehicle");
  town.fire(car, "Ignite");
  town.step(1200);
  expect(town.get(car, "combustible").isAlight).toBe(true);
  town.fire(nearest("hydrant"), "Open");
  town.step(300);
  expect(town.get(car, "combustible").isAlight).toBe(false);
});
