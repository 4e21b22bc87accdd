// The official mods, across a crossing: what the host carries by general rules is enough for them.
import { expect, test } from "vitest";
import { WORLD_ENTITY } from "../../kernel/entities/entity-store.ts";
import { errands, loadTownErrands } from "../fixtures/errands.ts";

const { modSet } = loadTownErrands();

const speedOf = (game, car: number) =>
  Math.hypot(...game.here.editor.get(car, "dynamics").velocity);

/** Ada is driving the car that is nearest the spawn. */
function driving() {
  const game = errands(modSet).step(30);
  const awayM = (car: number) => Math.hypot(...game.position(car));
  const cars = game.here.editor.entitiesWith("road_vehicle");
  const [car] = cars
    .filter((one) => game.here.editor.get(one, "dynamics").massKg > 500)
    .sort((a, b) => awayM(a) - awayM(b));
  game.seat(0, car).walk(1).step(40);
  return { game, car };
}

function troublesOf({ world }) {
  return world.mods().flatMap(({ id, faults }) => faults.map(({ message }) => `${id}: ${message}`));
}

test("a car is driven into an instance and out again, under the same clock and weather", () => {
  const { game, car } = driving();
  // The tide has its detail only near players, so one stays behind.
  const { world } = game.join(1, "Bo");
  world.editor.set(WORLD_ENTITY, "calendar", {
    timeS: world.editor.get(WORLD_ENTITY, "calendar").timeS + 36_000,
  });
  const cars = world.editor.entitiesWith("road_vehicle");
  const before = speedOf(game.step(10), car);
  expect(before).toBeGreaterThan(1);
  game.ask("heist").step(5);
  expect([world.instanceOf(0), game.player(0).seat.entity]).toEqual([1, car]);
  expect(speedOf(game, car)).toBeGreaterThan(before);

  game.walk(0).step(130);
  const skyOf = ({ editor }) => [
    editor.get(WORLD_ENTITY, "calendar"),
    editor.get(WORLD_ENTITY, "outlook"),
    ...["sun_altitude", "cloud", "air_temp", "wind_east", "tide"].map((field) =>
      editor.sample(field, 0, 0),
    ),
  ];
  expect(skyOf(game.here)).toEqual(skyOf(world.shared));
  expect(skyOf(game.here)[0].hour).toBeCloseTo(22, 1);

  const finish = game.position(car);
  game.win().step(2);
  expect(world.editor.entitiesWith("road_vehicle")).toEqual(cars);
  expect(game.position(car)).toEqual(finish.map((m) => expect.closeTo(m, 0)));
  expect([game.player(0).seat.entity, troublesOf(game)]).toEqual([car, []]);
});

test("an evacuated driver's car goes exactly where it would have gone", () => {
  const [stayed, evacuated] = [false, true].map((isEvacuated) => {
    const { game, car } = driving();
    game.ask("dash").step(5);
    if (isEvacuated) game.world.queueInput({ kind: "evacuate", session: 1 });
    game.step(40);
    expect([game.world.instances.size, troublesOf(game)]).toEqual([Number(isEvacuated), []]);
    return game.position(car);
  });
  expect(evacuated).toEqual(stayed);
});
