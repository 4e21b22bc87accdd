// Whatever another mod places, the town's hatch must drive exactly as it would have.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Drive, HATCH, openTrack, startIn } from "./track.mjs";

function launch(drive) {
  drive.hold({ throttle: 1 }, 0.75);
  return drive.speedMs;
}

function placeInRows(world, classId, count) {
  for (let index = 0; index < count; index++) {
    const position = [50 + 4 * (index % 50), 0, 8 * Math.floor(index / 50)];
    world.place(classId, { position, owner: "garage" });
  }
}

test("a mod that places 5,000 cars has only those that it can pay for driven", async () => {
  const drive = await startIn(HATCH);
  const { world } = drive;
  placeInRows(world, "garage:vehicle/rig", 5000);
  assert.equal(launch(drive), launch(await startIn(HATCH)));
  // Its 5M of carrier fuel, at 50,000 a car.
  assert.equal(world.entities("vehicles:car").length, 100 + 1);
  assert.deepEqual(world.mod().faults, []);
});

async function assertSetAside(place) {
  const world = await openTrack({ allowFaults: true });
  const drive = new Drive(world, HATCH);
  place(world);
  assert.equal(launch(drive), launch(await startIn(HATCH)));
  const { status, faults } = world.mod();
  assert.equal(status, "running");
  assert.deepEqual(
    faults.map(({ kind, blamed }) => [kind, blamed]),
    [["fuel", "garage"]],
  );
}

test("a mod whose vans cost too much to drive is the one that is set aside", () =>
  assertSetAside((world) => placeInRows(world, "garage:vehicle/degenerate", 24)));

test("so is one with a single van whose upgrades cost too much to read", () => {
  const fitted = Array.from({ length: 32 }, (_, slot) => [`s${slot}`, "garage:vpart/fussy"]);
  const kv = { build: { slots: Object.fromEntries(fitted) } };
  return assertSetAside((world) =>
    world.place("garage:vehicle/degenerate", { position: [50, 0, 0], kv }),
  );
});
