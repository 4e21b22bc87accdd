import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

const G = 9.81;

function near(actual, expected, tolerance) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected} ± ${tolerance}`,
  );
}

/** The town's helicopter weighs 800 kg, has 15 kN of lift, and spools up in 3 s. */
async function board(kv) {
  const world = await scenario({ with: ["test/hangar"] });
  const craft = world.place("ncl:vehicle/helicopter", { kv });
  const pilot = world.join("Pilot", { position: [2, 0, 0] });
  pilot.lookAt([0, 1.2, 0]);
  world.step();
  pilot.press("use");
  world.stepUntil(() => world.entities("rotor:flight").length > 0, 12);
  const read = () => ({ ...world.get(craft, "transform"), ...world.get(craft, "dynamics") });
  return { world, craft, pilot, read };
}

async function hover() {
  const flight = await board();
  flight.pilot.hold("jump");
  flight.world.step(260);
  flight.pilot.release("jump");
  flight.world.step(150);
  return flight;
}

/** Of its mast, from upright. */
const tiltOf = ({ rotation: [x, , z] }) => Math.acos(1 - 2 * (x * x + z * z));

test("it lifts off when the rotor can carry it, climbs at its rate, hovers, and lands softly", async () => {
  const { world, pilot, read } = await board();
  pilot.hold("jump");
  // Lift goes with the square of the rotor's speed.
  world.step(Math.round(180 * Math.sqrt((800 * G) / 15_000)) - 2);
  near(read().position[1], 0, 0.01);
  world.step(20);
  assert.ok(read().velocity[1] > 0.2);
  world.step(170);
  near(read().velocity[1], 8, 0.1);

  pilot.release("jump");
  world.step(180);
  const { position } = read();
  world.step(120);
  for (const axis of [0, 1, 2]) near(read().position[axis], position[axis], 0.03);
  const [{ figure, label }] = pilot.widgets();
  assert.deepEqual([figure, label], ["0", `mph\n${Math.round(position[1])} m up`]);

  pilot.hold("crouch");
  world.stepUntil(() => read().position[1] < 0.2, 600);
  assert.ok(read().velocity[1] > -2.5);
  world.step(60);
  near(read().position[1], 0, 0.01);
});

test("tilting moves it without losing height, and left alone it levels out and stops", async () => {
  const { world, pilot, read } = await hover();
  const heightM = read().position[1];
  pilot.move(0, 1);
  world.step(60);
  near(tiltOf(read()), 0.45, 0.02);
  const fromMs = -read().velocity[2];
  world.step(240);
  // A steady push against drag that goes with the square of speed.
  near(
    -read().velocity[2],
    35 * Math.tanh(Math.atanh(fromMs / 35) + (4 * G * Math.tan(0.45)) / 35),
    0.2,
  );
  near(read().position[1], heightM, 0.2);

  pilot.move(0, 0);
  world.step(480);
  near(Math.hypot(...read().velocity), 0, 0.1);
  near(tiltOf(read()), 0, 0.01);
});

test("the side keys turn it on the spot, or with sprint slide it", async () => {
  const { world, pilot, read } = await hover();
  pilot.hold("sprint");
  pilot.move(1, 0);
  world.step(90);
  assert.ok(read().velocity[0] > 3);
  near(read().angularVelocity[1], 0, 0.05);

  pilot.release("sprint");
  pilot.move(0, 0);
  world.step(200);
  pilot.move(1, 0);
  world.step(40);
  near(read().angularVelocity[1], -1.5, 0.06);
});

test("with no pilot it sinks at 3 m/s, lands upright, stops its rotor and is parked", async () => {
  const { world, pilot, read } = await hover();
  pilot.press("use");
  world.step(150);
  assert.equal(pilot.seat, undefined);
  near(read().velocity[1], -3, 0.1);
  world.stepUntil(() => world.entities("rotor:flight").length === 0, 900);
  near(read().position[1], 0, 0.01);
  near(tiltOf(read()), 0, 0.01);
});

test("an upgrade that leaves less lift than weight keeps it on the ground", async () => {
  const { world, pilot, read } = await board({
    build: { slots: { engine: "hangar:vpart/worn-engine" } },
  });
  pilot.hold("jump");
  world.step(240);
  near(read().position[1], 0, 0.01);
});

test("a stranger's shower of degenerate helicopters does not disturb a hover", async () => {
  const { world, read } = await hover();
  const heightM = read().position[1];
  for (let n = 0; n < 200; n++) world.place("hangar:vehicle/freak", { position: [20 + n, 30, 0] });
  world.step(90);
  near(read().position[1], heightM, 0.1);
  assert.ok(world.entities("rotor:flight").length > 10);
  assert.deepEqual(world.mod().faults, []);
});

test("a crate that has the component, but not from its class, just falls", async () => {
  const world = await scenario({ with: ["test/hangar"] });
  const components = { rotor_vehicle: {} };
  const crate = world.place("ncl:prop/crate", {
    position: [0, 100, 0],
    components,
    owner: "hangar",
  });
  world.step(60);
  near(world.get(crate, "dynamics").velocity[1], -G, 0.5);
  assert.deepEqual(world.mod().faults, []);
});
