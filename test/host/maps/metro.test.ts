import { expect, test } from "vitest";
import { openWorld } from "../../../host/disk/open-world.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { RunningScenario } from "../../../sdk/testing/running-scenario.ts";

const PLATFORM = { y: 1.12, z: -254 };
const TRACK_Z = -250.8;
const [MILLGATE_X, OUSETON_X] = [-145, 330];
/** The leading car's middle is 7 m from the train's, and its rear doorway 3.2 m back from that. */
const DOORWAY_M = 3.8;

test("a player walks on to the Metro at one station, and off at the other", async () => {
  const { modSet } = await openWorld("town", { cwd: "." });
  await loadPhysics();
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
