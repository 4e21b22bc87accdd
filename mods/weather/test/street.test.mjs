import assert from "node:assert/strict";
import { test } from "node:test";
import { bring, openWorld, wait } from "./forecast.mjs";

const STREET = { others: ["test/street", "../vehicles"] };

/** 1 when it stands, and 0 on its side. */
function uprightness(world, entity) {
  const [x, , z] = world.get(entity, "transform").rotation;
  return 1 - 2 * (x * x + z * z);
}

test("a gale blows a bin over, but not one that is sheltered or that nobody is near", async () => {
  const world = await openWorld(STREET);
  world.join("Watcher", { position: [0, 0, 10] });
  world.place("core:zone/microclimate", {
    position: [0, 0, 48],
    components: { microclimate: { wind: 0.3 } },
  });
  const bins = [0, 48, 500].map((z) => world.place("ncl:prop/bin-green", { position: [0, 0, z] }));
  bring(world, "showers");
  world.step(240);
  assert.deepEqual(world.entities("weather:blown"), [], "a fresh breeze does not even wake them");

  bring(world, "gale");
  world.stepUntil(() => uprightness(world, bins[0]) < 0.2, 20 * 60);
  assert.ok(world.get(bins[0], "transform").position[0] > 0.2, "it falls downwind");
  assert.ok(uprightness(world, bins[1]) > 0.999 && uprightness(world, bins[2]) > 0.999);
});

test("a stranger's litter blows about in a breeze, and never outruns the wind", async () => {
  const world = await openWorld();
  world.join("Watcher", { position: [0, 0, 10] });
  const litter = world.place("yard:prop/litter");
  bring(world, "showers");
  world.step(240);
  assert.ok(world.get(litter, "transform").position[0] > 1);
  assert.ok(Math.hypot(...world.get(litter, "dynamics").velocity) < 7);
});

async function brakingDistanceM(regime) {
  const world = await openWorld(STREET);
  bring(world, regime);
  wait(world, 10);
  const car = world.place("ncl:vehicle/hatch");
  const driver = world.join("Driver", { position: [2, 0, 0] });
  driver.lookAt(car);
  world.step();
  driver.press("use");
  const speedMs = () => -world.get(car, "dynamics").velocity[2];
  const northM = () => -world.get(car, "transform").position[2];
  driver.drive({ throttle: 1 });
  world.stepUntil(() => speedMs() > 13.4, 900);
  const fromM = northM();
  driver.drive({ brake: 1 });
  world.stepUntil(() => speedMs() < 0.2, 600);
  return northM() - fromM;
}

test("rain lengthens a car's braking", async () => {
  const [dryM, wetM] = [await brakingDistanceM("overcast"), await brakingDistanceM("rain")];
  assert.ok(wetM > 1.15 * dryM, `${dryM} m dry, and ${wetM} m wet`);
});
