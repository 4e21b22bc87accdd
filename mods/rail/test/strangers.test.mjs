import assert from "node:assert/strict";
import { test } from "node:test";
import { Car, layStraight, near, openYard } from "./line.mjs";

/** Runs an innocent service for 4 s after the vandal has had its way. */
async function runBeside(vandalise) {
  const world = await openYard();
  layStraight(world, 200);
  const car = new Car(world, { kv: { service: true } });
  vandalise((classId, position, kv) => world.place(classId, { position, kv, owner: "vandal" }));
  const fromMs = car.state.speedMs;
  world.step(240);
  near(car.speedMs, fromMs + 4 * 1.1, 0.01);
  assert.deepEqual(world.mod().faults, []);
  return world;
}

test("degenerate track and cars are left out or tamed, and the log says why", async () => {
  const world = await runBeside((place) => {
    const paths = [
      [
        [0, 0, 0],
        [0, 0, 0],
      ],
      [
        [0, 0, 0],
        [3e38, -3e38, 3e38],
      ],
      [
        [0, 0, 0],
        [0, 0, -20],
        [0, 0, 0],
        [0, 0, -20],
        [0, 0, 0],
      ],
      [
        [0, 0, 0],
        [0, 500, 0],
      ],
    ];
    for (const [n, path] of paths.entries()) {
      place("core:rail/track", [50 + 20 * n, 0, 0], { path });
      const freak = [50 + 20 * n, n === 3 ? 9 : 0, n === 3 ? 0 : -9];
      place("vandal:vehicle/freak", freak, { service: true });
    }
    place("core:rail/track", [200, 0, 0]);
    place("vandal:vehicle/freak", [200, 0, -20], { service: true });
    place("vandal:vehicle/hollow", [200, 0, -50]);
  });
  const log = world.log.map(({ text }) => text).join("\n");
  for (const reason of [
    /under 10 m long/,
    /over 50 km/,
    /no track within 2 m/,
    /needs "vehicle.rail"/,
  ])
    assert.match(log, reason);
  assert.equal(world.entities("rail:stranded").length, 3);
});

test("a heap of 2,000 tracks, signals and cars holds up no one else's train", async () => {
  const path = Array.from({ length: 32 }, (_, n) => [5 * (n % 2), 0, -10 * n]);
  await runBeside((place) => {
    for (let n = 0; n < 20; n++)
      place("vandal:vehicle/freak", [100, 0, -20 * n], { service: true });
    for (let n = 0; n < 60; n++) place("core:rail/signal", [101, 0, -4 * n]);
    for (let n = 0; n < 1920; n++) place("core:rail/track", [100, 0, 0], { path });
  });
});

test("a station and a signal whose classes lack their outputs work without them", async () => {
  const world = await openYard();
  layStraight(world, 200);
  const owner = "vandal";
  const station = world.place("vandal:rail/bare-station", { position: [2, 0, -5], owner });
  world.place("vandal:rail/bare-signal", {
    position: [2, 0, -7],
    owner,
    components: { signal: {} },
  });
  const car = new Car(world, { kv: { service: true } });
  car.runUntil(({ lastStop }) => lastStop === station, 600);
  near(car.northM, 5, 0.05);
});
