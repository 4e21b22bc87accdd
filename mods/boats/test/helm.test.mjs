import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

const MASS_KG = 1100;

function near(actual, expected, tolerance) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected} ± ${tolerance}`,
  );
}

/** On water 1 m deep, which a player can wade out in. It flows north. */
async function board({ id = "ncl:vehicle/launch", kv, flowMs = 0, y = 0.77 } = {}) {
  const world = await scenario({ with: ["test/boatyard"] });
  world.place("core:zone/water", {
    position: [0, 1, 0],
    owner: "ncl",
    kv: { size: [2000, 1, 2000], flowMs },
  });
  const boat = world.place(id, { position: [0, y, 0], kv });
  const skipper = world.join("Skipper", { position: [1.8, 0, 0] });
  world.step(90);
  skipper.lookAt(boat);
  skipper.press("use");
  world.step(2);
  assert.equal(skipper.seat, boat);
  const read = () => ({ ...world.get(boat, "transform"), ...world.get(boat, "dynamics") });
  const speedMs = () => Math.hypot(read().velocity[0], read().velocity[2]);
  return { world, boat, skipper, read, speedMs };
}

/** Where thrust meets drag, over the section of the water that it displaces. Its trim moves that by a few percent. */
function topMs(thrustN, { inertia: [x, y, z] }) {
  const lengthM = Math.sqrt((6 * (x + y - z)) / MASS_KG);
  const sectionM2 = MASS_KG / 1000 / lengthM;
  return Math.sqrt((2 * thrustN) / (1000 * 0.3 * sectionM2));
}

test("it floats level at its draught, and runs straight at the speed where drag meets thrust", async () => {
  const { world, skipper, read, speedMs } = await board();
  const pontoonM = Math.cbrt(3.6 / 8);
  near(read().position[1], 1 - (pontoonM * MASS_KG) / 3600, 0.02);
  skipper.move(0, 1);
  world.step(600);
  near(speedMs(), topMs(5000, read()), 0.5);
  near(read().position[0], 0, 0.5);
  assert.ok(read().rotation[0] > 0.005, "its bow lifts");
  assert.ok(JSON.stringify(skipper.widgets()).includes(`"${Math.round(speedMs() * 1.94384)}"`));

  skipper.move(0, -1);
  world.step(720);
  near(read().velocity[2], topMs(0.4 * 5000, read()), 0.6);
});

test("the rudder needs way or wash, and turns it within the town's river, leaning in", async () => {
  const { world, skipper, read, speedMs } = await board();
  skipper.move(1, 0);
  world.step(60);
  near(read().angularVelocity[1], 0, 0.01);
  skipper.drive({ steer: 1, throttle: 1 });
  world.step(480);
  const radiusM = speedMs() / -read().angularVelocity[1];
  assert.ok(radiusM > 5 && radiusM < 30, `${radiusM}`);
  const [x, y, z, w] = read().rotation;
  const starboardRise = 2 * (x * y + w * z);
  assert.ok(starboardRise < 0 && starboardRise > -0.3, `${starboardRise}`);
});

test("an upgrade that doubles its thrust makes it √2 times as fast", async () => {
  const kv = { build: { slots: { engine: "boatyard:vpart/big-engine" } } };
  const { world, skipper, read, speedMs } = await board({ kv });
  skipper.move(0, 1);
  world.step(480);
  near(speedMs(), Math.SQRT2 * topMs(5000, read()), 1.3);
});

test("it drifts with someone at the helm, and lies where they leave it", async () => {
  const { world, skipper, read } = await board({ flowMs: 1 });
  near(read().position[2], 0, 0.1);
  world.step(300);
  assert.ok(read().velocity[2] < -0.1);
  skipper.press("use");
  world.step(2);
  const leftAt = read().position[2];
  world.step(300);
  near(read().position[2], leftAt, 0.1);
  assert.ok(skipper.isGrounded);
  near(skipper.position[1], read().position[1] + 0.45, 0.05);
});

test("a wrecked boat has no thrust, and floods", async () => {
  const { world, boat, skipper, speedMs } = await board();
  world.set(boat, "wreck", { stage: "wrecked", power: 0 });
  skipper.move(0, 1);
  world.step(180);
  near(speedMs(), 0, 0.1);
  near(world.get(boat, "fill").amount, (3 * 0.12) / (3.6 - MASS_KG / 7850), 0.005);
});

test("a stranger's feather of a boat, with all the thrust there is, is not flung and causes no fault", async () => {
  const { world, boat, skipper, read } = await board({ id: "boatyard:vehicle/freak", y: 1 });
  skipper.drive({ steer: 1, throttle: 1 });
  world.step(60);
  assert.equal(world.get(boat, "boats:helm").throttle, 1);
  // A second at its own weight.
  assert.ok(Math.hypot(read().position[0], read().position[2]) < 9.81 / 2);
  assert.deepEqual(world.mod().faults, []);
});

test("a light punt with a launch's engine stays the right way up, ahead and in a turn", async () => {
  const { world, skipper, read, speedMs } = await board({ id: "boatyard:vehicle/punt", y: 1.1 });
  for (const steer of [0, 0, 0, 1, 1, 1]) {
    skipper.drive({ steer, throttle: 1 });
    world.step(60);
    const [x, , z] = read().rotation;
    assert.ok(Math.hypot(x, z) < 0.3, `${read().rotation}`);
  }
  assert.ok(speedMs() > 3);
});

test("a crate that has the component, but not from its class, drifts with the current", async () => {
  const { world } = await board({ flowMs: 1 });
  const components = { boat_vehicle: {} };
  const crate = world.place("ncl:prop/crate", {
    position: [20, 1, 0],
    components,
    owner: "boatyard",
  });
  world.step(240);
  assert.ok(world.get(crate, "dynamics").velocity[2] < -0.5);
  assert.deepEqual(world.mod().faults, []);
});
