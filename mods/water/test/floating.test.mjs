import assert from "node:assert/strict";
import { test } from "node:test";
import { isAwake, LEVEL_M, near, tank } from "./tank.mjs";

const G = 9.81;

/** The sine of the angle by which its nose, at -z, points down. */
const diveOf = ({ rotation: [x, y, z, w] }) => 2 * (y * z - w * x);

test("plain props float as deep as their weight of water, and then sleep", async () => {
  const { world, drop, heightOf } = await tank();
  const baulk = drop("yard:prop/baulk");
  const crate = drop("ncl:prop/crate", 5, 8);
  const ball = drop("yard:prop/beach-ball", 10, 1);
  const bin = drop("ncl:prop/bin-green", 15);
  world.step(600);
  // Wood is half as dense as water, and the baulk's origin is its middle.
  near(heightOf(baulk), LEVEL_M, 0.005);
  near(world.get(baulk, "buoyancy").submerged, 0.5, 0.01);
  near(heightOf(crate), LEVEL_M - 12 / (1000 * 0.6 * 0.6), 0.005);
  near(world.get(ball, "buoyancy").submerged, 0.1 / (1000 * (4 / 3) * Math.PI * 0.3 ** 3), 0.001);
  near(heightOf(bin), LEVEL_M, 0.4);
  for (const thing of [baulk, crate, ball]) {
    assert.ok(!isAwake(world, thing));
    assert.deepEqual(world.get(thing, "dynamics").velocity, [0, 0, 0]);
  }
});

test("steel sinks at the speed where drag carries its weight, and lies on the bed", async () => {
  const { world, drop, heightOf } = await tank();
  world.join();
  const ingot = drop("yard:prop/ingot", 3);
  world.stepUntil(() => heightOf(ingot) < 0.4, 200);
  const { massKg } = world.get(ingot, "dynamics");
  const terminalMs = Math.sqrt((2 * (massKg - 8) * G) / (1000 * 0.2 * 0.2));
  near(-world.get(ingot, "dynamics").velocity[1], terminalMs, 0.05 * terminalMs);
  world.stepUntil(() => !isAwake(world, ingot), 240);
  near(heightOf(ingot), 0.1, 0.01);
});

test("a leaking tub goes under when it has taken in its spare buoyancy", async () => {
  const { world, drop } = await tank();
  const tub = drop("yard:prop/tub", 0, LEVEL_M + 0.2);
  world.stepUntil(() => world.get(tub, "buoyancy").submerged > 0, 30);
  const fromTick = world.tick;
  world.stepUntil(() => world.get(tub, "buoyancy").submerged === 1, 600);
  // 2 m³ carries 400 kg, and 0.4 m³ comes in each second. It then takes a moment to go down.
  near((world.tick - fromTick) / 60, (2 - 0.4) / 0.4, 0.8);
});

test("a car floats, tips nose down and sinks", async () => {
  const { world, drop, heightOf } = await tank();
  const car = drop("ncl:vehicle/hatch", 0, LEVEL_M + 1);
  world.step(300);
  assert.ok(world.get(car, "buoyancy").submerged < 0.5);
  assert.ok(heightOf(car) > LEVEL_M - 1);
  const earlyDive = diveOf(world.get(car, "transform"));
  assert.ok(earlyDive > 0.03 && earlyDive < 0.25, `${earlyDive}`);
  world.stepUntil(() => world.get(car, "buoyancy").submerged > 0.95, 1800);
  near(world.tick / 60, (0.95 * 4 - 1.118) / 0.1, 3);
  assert.ok(diveOf(world.get(car, "transform")) > 0.4);
  world.stepUntil(() => !isAwake(world, car), 1500);
  assert.equal(world.get(car, "fill").amount, 1);
  assert.ok(heightOf(car) < 1.6);
});

test("a sleeper rises with the tide, drifts once a player is near, and falls if the water goes", async () => {
  const { world, body, drop, heightOf } = await tank({ tideM: 1, flowMs: 1 });
  const baulk = drop("yard:prop/baulk");
  world.stepUntil(() => world.entities("water:resting").length === 1, 400);
  world.setField("tide", 3);
  world.step(300);
  near(heightOf(baulk), LEVEL_M + 1, 0.01);
  assert.ok(!isAwake(world, baulk));

  world.join("Ada", { position: [50, 0, 0] });
  world.step(600);
  near(world.get(baulk, "dynamics").velocity[2], -1, 0.1);
  world.fire(body, "Kill");
  world.step(120);
  near(heightOf(baulk), 0.2, 0.05);
  assert.equal(world.get(baulk, "buoyancy").submerged, 0);
});

test("a stranger's shower of crates and freaks takes only the stranger's share", async () => {
  const { world, drop, heightOf } = await tank();
  for (let n = 0; n < 300; n++) {
    const id = ["yard:prop/speck", "yard:prop/hulk"][n] ?? "ncl:prop/crate";
    world.place(id, { position: [10 + 2 * (n % 20), 5.5, 2 * Math.floor(n / 20)], owner: "yard" });
  }
  world.step(40);
  assert.equal(world.entities("water:afloat").length, 128);
  const crate = drop("ncl:prop/crate");
  let lowestM = Infinity;
  for (let tick = 0; tick < 60; tick++) {
    world.step();
    lowestM = Math.min(lowestM, heightOf(crate));
  }
  assert.ok(lowestM > LEVEL_M - 0.3);
  assert.deepEqual(world.mod().faults, []);
});
