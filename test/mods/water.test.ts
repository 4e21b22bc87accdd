// Water among the other official mods.
import { expect, test } from "vitest";
import { onThePlane } from "../fixtures/living-world.ts";

const calm = { weather: { start: "overcast", changes: false } };

test("a car's engine drowns as it floods, and it is parked only once it lies on the bed", async () => {
  const world = await onThePlane(["water", "vehicles", "ncl"]);
  world.place("core:zone/water", { position: [0, 5, 0], owner: "ncl", kv: { size: [99, 5, 99] } });
  const car = world.place("ncl:vehicle/hatch", { position: [0, 5, 0] });
  world.step(60);
  expect(world.get(car, "wreck").power).toBe(1);
  // Its 4 m³ take in 0.1 m³ a second, and 15% of that stops it.
  world.step(330);
  expect(world.get(car, "wreck").power).toBe(0);
  expect(world.entities("vehicles:running")).toEqual([car]);
  world.step(2700);
  expect(world.get(car, "transform").position[1]).toBeLessThan(1.6);
  expect([...world.entities("vehicles:running"), ...world.entities("water:afloat")]).toEqual([]);
});

test("a car knocks a hydrant over, and the puddle grows by what comes out", async () => {
  const world = await onThePlane(["water", "vehicles", "weather", "ncl"], calm);
  const hydrant = world.place("ncl:prop/hydrant");
  const car = world.place("ncl:vehicle/hatch", { position: [0, 0, 12] });
  const driver = world.join("Ada", { position: [2, 0, 12] });
  driver.lookAt(car);
  driver.press("use");
  world.step(10);
  driver.move(0, 1);
  world.stepUntil(() => world.get(hydrant, "hydrant").isBurst, 300);
  driver.move(0, 0);

  const cellsOf = (field) =>
    Array.from({ length: 144 }, (_, n) =>
      world.sample(field, 2 * (n % 12) - 11, 2 * Math.floor(n / 12) - 11),
    );
  const wetCells = () => cellsOf("wet").filter((wet) => wet > 0.5).length;
  world.step(180);
  const atFirst = wetCells();
  world.step(1020);
  expect(atFirst).toBeGreaterThan(4);
  expect(wetCells()).toBeGreaterThan(2 * atFirst);
  // 10 litres a second, on cells of 4 m² whose first 0.1 mm soaks in.
  const sum = (field) => cellsOf(field).reduce((total, value) => total + value);
  const litres = 4 * (sum("puddle") + 0.1 * sum("wet"));
  expect(litres / (10 * 20)).toBeCloseTo(1, 1);
});

test("a hydrant puts out the fire that it reaches, and so does a pond", async () => {
  const world = await onThePlane(["water", "heat", "fire", "ncl"]);
  const hydrant = world.place("ncl:prop/hydrant");
  const crates = [0, 30, 60].map((x) => world.place("ncl:prop/crate", { position: [x, 0, -4] }));
  const areAlight = () => crates.map((crate) => world.get(crate, "combustible").isAlight);
  for (const crate of crates) world.fire(crate, "Ignite");
  world.step(120);
  expect(areAlight()).toEqual([true, true, true]);
  world.fire(hydrant, "Open");
  world.place("core:zone/water", { position: [60, 3, -4], owner: "ncl", kv: { size: [9, 3, 9] } });
  world.step(600);
  expect(areAlight()).toEqual([false, true, false]);
});
