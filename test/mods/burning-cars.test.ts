// The real vehicles, weather, heat and fire together.
import { expect, test } from "vitest";
import { fireGround, HATCH, ignite, isAlight, SECOND } from "../fixtures/fire-ground.ts";

function driveOff(world, speedMs: number) {
  const car = world.place(HATCH);
  const driver = world.join("Driver", { position: [2, 0, 0] });
  driver.lookAt(car);
  world.step();
  driver.press("use");
  world.step(20);
  driver.drive({ throttle: 1 });
  const speed = () => Math.hypot(...world.get(car, "dynamics").velocity);
  world.stepUntil(() => speed() >= speedMs, 20 * SECOND);
  return { car, driver, speed, z: () => world.get(car, "transform").position[2] };
}

test("a car that is crashed hard catches fire, and Douse puts it out for good", async () => {
  const world = await fireGround("overcast");
  const { car, driver, z } = driveOff(world, 38);
  world.place("yard:prop/roof", {
    position: [0, 2, z() - 12],
    rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2],
  });
  driver.drive({});
  world.stepUntil(() => isAlight(world, car), 3 * SECOND);
  world.fire(car, "Douse");
  world.step(5 * SECOND);
  expect(isAlight(world, car)).toBe(false);
  expect(world.get(car, "wreck").stage).not.toBe("burning");
});

test("driving into one of the town's gas bottles sets it off, and the car alight", async () => {
  const world = await fireGround("overcast");
  const { car, z } = driveOff(world, 10);
  const bottle = world.place("ncl:prop/gas-bottle", { position: [0, 0, z() - 5] });
  world.stepUntil(() => isAlight(world, car), 3 * SECOND);
  expect(world.get(bottle, "explosive").energyJ).toBe(0);
});

test("a holed tank leaves puddles, which a burning crate lights, and they light the car", async () => {
  const world = await fireGround("overcast");
  const car = world.place(HATCH, { components: { wreck: { tankHoled: true } } });
  world.place("ncl:vehicle/bicycle", {
    position: [30, 0, 0],
    components: { wreck: { tankHoled: true } },
  });
  world.step(40 * SECOND);
  const puddles = world.entities("fire:puddle");
  // A fifth of its 138 kg, in whole puddles of 5.
  expect(puddles.map((puddle) => world.get(puddle, "fire:puddle").source)).toEqual(
    Array(5).fill(car),
  );

  ignite(world, "ncl:prop/crate", { position: [0, 0, 3] });
  world.stepUntil(() => world.tick % SECOND === 0 && isAlight(world, car), 150 * SECOND);
  expect(puddles).toContain(world.events("OnIgnite")[1].values.entity);
  world.step(80 * SECOND);
  expect(world.entities("fire:puddle")).toEqual([]);
});

test("a burning car melts the snow round it, and only there", async () => {
  const world = await fireGround("snow");
  ignite(world, HATCH, { position: [17, 0, 17] });
  world.step(150 * SECOND);
  const depthM = (eastM: number) => world.sample("snow_depth", 17 + eastM, 17);
  expect([-2, 0, 2].map(depthM)).toEqual([0, 0, 0]);
  expect(depthM(14)).toBeGreaterThan(0.01);
  expect(depthM(14)).toBeCloseTo(depthM(500), 3);
});

test("the weather's rain lengthens braking", async () => {
  const brakingM = async (weather: string) => {
    const world = await fireGround(weather);
    const { driver, speed, z } = driveOff(world, 20);
    const from = z();
    driver.drive({ brake: 1 });
    world.stepUntil(() => speed() < 0.5, 10 * SECOND);
    return from - z();
  };
  // Concrete keeps 0.75 of its grip when wet.
  expect((await brakingM("rain")) / (await brakingM("overcast"))).toBeCloseTo(1 / 0.75, 0.7);
});
