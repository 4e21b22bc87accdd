import { expect, test } from "vitest";
import { openWorld } from "../../../host/disk/open-world.ts";
import { openSave } from "../../../host/runtime/saves/open-save.ts";
import { saveWorld } from "../../../host/runtime/saves/save-world.ts";
import { World } from "../../../host/runtime/world.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { RunningScenario } from "../../../sdk/testing/running-scenario.ts";

const PLATFORM = { y: 1.12, z: -254 };
const TRACK_Z = -250.8;
const [MILLGATE_X, OUSETON_X] = [-145, 330];
/** The leading car's middle is 7 m from the train's, and its rear doorway 3.2 m back from that. */
const DOORWAY_M = 3.8;

const { modSet } = await openWorld("town", { cwd: "." });
await loadPhysics();

test("a player walks on to the Metro at one station, and off at the other", async () => {
  const town = new RunningScenario(modSet, "rail", {});
  const car = town.instance("gen#METRO.metro-car.1");
  const doors = () => town.get(car, "rail:car").doors;
  const section = () => town.get(car, "pickup").section;
  const ada = town.join("Ada", { position: [MILLGATE_X + DOORWAY_M, PLATFORM.y, PLATFORM.z] });
  town.step(120);
  expect(section()).toBe(town.instance("gen#STATION-MILLGATE.overhead.1"));
  ada.walkTo([MILLGATE_X + DOORWAY_M, PLATFORM.y, TRACK_Z]);
  expect(ada.position[1]).toBeCloseTo(PLATFORM.y, 1);

  town.stepUntil(() => doors() === 0, 20 * 60);
  town.step(15);
  expect(ada.widgets()).toMatchObject([{ text: "Next stop: Ouseton East" }]);
  town.stepUntil(() => doors() === 1, 60 * 60);
  expect(ada.position[0]).toBeCloseTo(OUSETON_X + DOORWAY_M, 0);
  expect(section()).toBe(town.instance("gen#STATION-OUSETON.overhead.1"));
  ada.walkTo([OUSETON_X + DOORWAY_M, PLATFORM.y, PLATFORM.z]);
  expect(ada.position[1]).toBeCloseTo(PLATFORM.y, 1);
}, 120_000);

test("a player who looks at the driver's seat from the aisle is offered the controls", () => {
  const town = new RunningScenario(modSet, "rail", {});
  town.step(5);
  const ada = town.join("Ada", { position: [MILLGATE_X + 11, PLATFORM.y + 0.1, TRACK_Z] });
  town.step(12);
  ada.lookAt([MILLGATE_X + 12.9, 1.6, TRACK_Z - 0.6]);
  town.step();
  expect(ada.prompt).toBe("Drive");
  ada.press("use");
  town.step(15);
  expect(ada.widgets()[0]).toMatchObject({ label: "mph\nForward" });
});

test("the Metro keeps its timetable through a save that drops the mod's memory", () => {
  const world = World.start(modSet, { clock: false });
  const car = world.state.instances.withId("gen#METRO.metro-car.1").entity;
  const runTo = (one: World, tick: number) => {
    while (one.tick < tick) one.step();
  };
  const hasOpenDoor = ({ state }: World) =>
    state.physics.part(car).assembly.parts.some((part) => part.isPassable);
  runTo(world, 600);
  const sections = saveWorld(world);
  const [exact, portable] = [false, true].map(
    (isPortable) => openSave(modSet, sections, { clock: false, isPortable }).world,
  );
  expect(hasOpenDoor(portable)).toBe(true);
  for (const one of [world, exact, portable]) runTo(one, 1200);

  expect(exact.hash()).toBe(world.hash());
  // It dwells for 15 s, shuts its doors in 1.5, and pulls away at 1.1 m/s².
  expect(portable.editor.get(car, "rail:car").speedMs).toBeCloseTo(1.1 * (20 - 16.5), 0);
  expect(hasOpenDoor(portable)).toBe(false);
}, 120_000);
