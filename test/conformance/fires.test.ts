// Whole fires, from the first flame to the last.
import { expect, test } from "vitest";
import {
  fireGround,
  HATCH,
  ignite,
  isAlight,
  MINUTE,
  SECOND,
  secondsTo,
} from "../fixtures/fire-ground.ts";

const within = (low: number, high: number) =>
  expect.toSatisfy((one) => one >= low && one <= high, `${low} to ${high}`);
const turned = (rad: number) => [0, Math.sin(rad / 2), 0, Math.cos(rad / 2)];

function hottestC(world, [x, , z]: number[]): number {
  const offsets = [-2, 0, 2];
  const cells = offsets.flatMap((east) =>
    offsets.map((south) => world.sample("heat", x + east, z + south)),
  );
  return world.sample("air_temp", x, z) + Math.max(...cells);
}

/** On a corner of four tiles, on the middle of a cell, between two, and askew. */
const CARS = [
  { classId: HATCH, position: [0, 0, 0] },
  { classId: HATCH, position: [41, 0, 9] },
  { classId: HATCH, position: [80, 0, 9] },
  { classId: "ncl:vehicle/saloon", position: [110.5, 0, 8.3], rotation: turned(0.7) },
];

/** Lights each at its nose, and notes its peak and when its tail catches. */
function burnCars(world, minutes: number) {
  const fires = CARS.map(({ classId, ...placement }) => ({
    car: ignite(world, classId, placement),
    position: placement.position,
    peakC: 0,
    tailS: undefined,
  }));
  while (world.tick < minutes * MINUTE) {
    world.step(SECOND);
    for (const fire of fires) {
      fire.peakC = Math.max(fire.peakC, hottestC(world, fire.position));
      if (fire.tailS !== undefined) continue;
      const { flames, sections } = world.get(fire.car, "fire:blaze");
      if (flames[sections - 1] > 0) fire.tailS = world.tick / SECOND;
    }
  }
  return fires;
}

const listed = (fires, figure) => fires.map((fire) => figure(fire).toFixed(1)).join(", ");

test("a car peaks at 1,000-1,130 °C, is alight nose to tail in 1-2 minutes and out in 21-24; a shed burns for 18", {
  timeout: 600_000,
}, async ({ annotate }) => {
  const world = await fireGround();
  const shed = ignite(world, "ncl:prop/shed", { position: [-48, 0, 16] });
  const fires = burnCars(world, 24.5);
  const outMinutes = (thing) => secondsTo(world, "OnExtinguish", thing) / 60;
  await annotate(`Peaks: ${listed(fires, ({ peakC }) => peakC)} °C`);
  await annotate(`Tails: ${listed(fires, ({ tailS }) => tailS)} s`);
  await annotate(`Out: ${listed(fires, ({ car }) => outMinutes(car))} minutes`);
  await annotate(`The shed: ${outMinutes(shed).toFixed(1)} minutes`);

  for (const { car, peakC, tailS } of fires) {
    expect([peakC, tailS, outMinutes(car)]).toEqual([
      within(1000, 1130),
      within(60, 120),
      within(21, 24),
    ]);
    expect(world.get(car, "combustible")).toEqual({ isAlight: false, fuelLeft: 0 });
    expect(world.get(car, "wreck").stage).toBe("wrecked");
  }
  expect(outMinutes(shed)).toEqual(within(17, 19));
  expect(world.entities("combustible")).not.toContain(shed);
});

test("under the town's usual sky and its wind, a car peaks and catches alike", async ({
  annotate,
}) => {
  const fires = burnCars(await fireGround("overcast"), 5);
  await annotate(`Peaks: ${listed(fires, ({ peakC }) => peakC)} °C`);
  await annotate(`Tails: ${listed(fires, ({ tailS }) => tailS)} s`);
  for (const { peakC, tailS } of fires)
    expect([peakC, tailS]).toEqual([within(1000, 1130), within(60, 120)]);
});

test("fire takes 36 of 36 timber tiles, though never all at once, and 0 of 96 brick", async ({
  annotate,
}) => {
  const world = await fireGround();
  const tiles = { timber: [], brick: [] };
  for (let row = 0; row < 11; row++) {
    for (let column = 0; column < 12; column++) {
      const kind = row >= 3 && row < 9 && column >= 3 && column < 9 ? "timber" : "brick";
      tiles[kind].push(
        world.place(`yard:prop/${kind}-tile`, { position: [2 * column + 1, 0, 2 * row + 1] }),
      );
    }
  }
  expect([tiles.timber.length, tiles.brick.length]).toEqual([36, 96]);
  world.fire(tiles.timber[0], "Ignite");
  let mostAlight = 0;
  let alight: number;
  do {
    world.step(10 * SECOND);
    alight = tiles.timber.filter((tile) => isAlight(world, tile)).length;
    mostAlight = Math.max(mostAlight, alight);
  } while (alight > 0 && world.tick < 30 * MINUTE);
  await annotate(`At most ${mostAlight} alight, and out after ${world.tick / MINUTE} minutes`);

  expect(tiles.timber.filter((tile) => world.get(tile, "combustible").fuelLeft === 0)).toHaveLength(
    36,
  );
  expect(
    world
      .events("OnIgnite")
      .map(({ values }) => values.entity)
      .sort((a, b) => a - b),
  ).toEqual(tiles.timber);
  expect(tiles.brick.filter((tile) => world.get(tile, "health").hp < 1000)).toEqual([]);
  expect(mostAlight).toBeLessThan(36);
});

test("a car that is well alight outlasts rain of 9 mm/h, which spares the next, and goes out under 12", async ({
  annotate,
}) => {
  const world = await fireGround();
  const car = ignite(world, HATCH, { position: [17, 0, 17] });
  world.step(2.5 * MINUTE);
  const next = world.place(HATCH, { position: [19.2, 0, 17] });
  for (const mmH of [1, 9]) {
    world.setField("rain", mmH);
    world.step(3 * MINUTE);
    expect([isAlight(world, car), isAlight(world, next)]).toEqual([true, false]);
  }
  world.setField("rain", 12);
  const from = world.tick;
  world.stepUntil(() => world.tick % SECOND === 0 && !isAlight(world, car), 5 * MINUTE);
  await annotate(`Out after ${(world.tick - from) / SECOND} s`);
  expect(world.get(car, "combustible").fuelLeft).toBeGreaterThan(0.4);
});

test("when dry, fire passes to the next car, and from the shed along its fence, but not across a road", async () => {
  const world = await fireGround();
  ignite(world, HATCH, { position: [17, 0, 17] });
  const [next, across] = [19.2, 10.5].map((x) => world.place(HATCH, { position: [x, 0, 17] }));
  ignite(world, "ncl:prop/shed", { position: [80, 0, 17] });
  const fence = [0, 1, 2, 3].map((n) =>
    world.place("ncl:prop/fence", { position: [80 + 1.8 * n, 0, 14.9] }),
  );
  world.step(8 * MINUTE);
  const hasCaught = (thing) => secondsTo(world, "OnIgnite", thing) > 0;
  expect([next, ...fence, across].map(hasCaught)).toEqual([true, true, true, true, true, false]);
});

test("a holed radiator overheats its engine until it fails", async () => {
  const world = await fireGround();
  const car = world.place(HATCH);
  const driver = world.join("Driver", { position: [2, 0, 0] });
  driver.lookAt(car);
  world.step();
  driver.press("use");
  world.set(car, "wreck", { radiatorHoled: true });
  world.step(MINUTE);
  expect(world.get(car, "wreck").power).toBe(1);
  world.step(2.5 * MINUTE);
  expect(world.get(car, "temperature").celsius).toBeGreaterThan(130);
  expect(world.get(car, "wreck").power).toBeLessThan(0.6);
  expect(isAlight(world, car)).toBe(false);
});

test("a stranger's 15,000 things, lit and blown up all over the map, neither fault nor slow another's fire", async ({
  annotate,
}) => {
  const world = await fireGround();
  world.join();
  const car = ignite(world, HATCH, { position: [17, 0, 17] });
  for (let n = 0; n < 15_000; n++) {
    const [site, near] = [Math.floor(n / 300), n % 300];
    const position = [64 * site + 2 * (near % 15), 0, 128 + 5 * Math.floor(near / 15)];
    const stack = world.place("yard:prop/stack", { position });
    if (near === 0 || n % 7 === 0) world.fire(stack, near === 0 ? "Ignite" : "Detonate");
    if (near === 0) world.step(4);
  }
  world.step(2 * MINUTE);
  await annotate(
    `Peak fuel: fire ${world.mod("fire").fuelPeak}, heat ${world.mod("heat").fuelPeak}`,
  );
  const { flames, sections } = world.get(car, "fire:blaze");
  expect(flames[sections - 1]).toBeGreaterThan(0);
  expect(world.entities("fire:blaze").filter((thing) => isAlight(world, thing))).toHaveLength(
    48 + 1,
  );
});
