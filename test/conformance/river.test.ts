// The town's river, as a player meets it.
import { expect, test } from "vitest";
import { TIDE_M, WATER_Y } from "../../host/maps/town/plan.ts";
import { RunningScenario } from "../../sdk/testing/running-scenario.ts";
import { townMods } from "../fixtures/living-world.ts";

const [STEPS_Z, STAGE_Z, BOAT_Z] = [414.8, 416.8, 419.1];

/** With no clock, the tide is where the test puts it. */
const mods = await townMods({ without: ["clock"] });

function quayAt(tideM: number) {
  const town = new RunningScenario(mods, "boats", {});
  town.setField("tide", tideM);
  const ada = town.join("Ada", { position: [-36, 0.2, 411] });
  town.step(330);
  return { town, ada, boat: town.instance("gen#QUAY.launch.1") };
}

test.each([-TIDE_M, TIDE_M])(
  "with the tide at %d m, a player walks down to the boat, takes it out and back, and walks up again",
  (tideM) => {
    const { town, ada, boat } = quayAt(tideM);
    const deckY = WATER_Y + tideM + 0.41;
    const levelStepX = -33.2 + (0.4 * Math.max(0.12 - deckY, 0)) / 0.225;
    const route = [
      [-36, 0.12, 411],
      [-36, 0.12, STEPS_Z],
      [levelStepX, deckY, STEPS_Z],
      [levelStepX, deckY, STAGE_Z],
      [-29.8, deckY, STAGE_Z],
    ];
    for (const point of route) ada.walkTo(point);
    expect(ada.position[1]).toBeCloseTo(deckY, 1);
    ada.lookAt(boat);
    town.step();
    expect(ada.prompt).toBe("Take the helm");
    ada.press("use");

    const eastOf = () => town.get(boat, "transform").position[0];
    const berthX = eastOf();
    ada.move(0, 1);
    town.stepUntil(() => eastOf() < berthX - 5, 300);
    ada.move(0, -1);
    town.stepUntil(() => eastOf() > berthX - 3, 900);
    ada.press("use");
    ada.move(0, 0);
    town.step(240);
    expect(ada.seat).toBeUndefined();
    expect(Math.abs(ada.position[2] - BOAT_Z)).toBeLessThan(1.2);
    ada.walkTo([ada.position[0], deckY, STAGE_Z]);
    for (const point of route.toReversed()) ada.walkTo(point);
    expect(ada.position[1]).toBeCloseTo(0.12, 1);
  },
);

test("the driver of a car in the river is back on the quay once it has sunk", () => {
  const { town, ada } = quayAt(0);
  const car = town.place("ncl:vehicle/hatch", { position: [-34, 0.15, 409] });
  town.step(10);
  ada.lookAt(car);
  ada.press("use");
  town.step(2);
  // Over the railings, in moves that a seat can follow.
  for (let z = 409; z < 430; z += 2) {
    town.set(car, "transform", { position: [-34, 2, z] });
    town.step();
  }
  town.step(600);
  expect(ada.seat).toBe(car);
  town.stepUntil(() => ada.seat === undefined, 1800);
  town.stepUntil(() => ada.isGrounded && ada.position[1] > 0, 120);
  expect(ada.position[2]).toBeLessThan(414);
});

test("with no one near, the boat and the stage sleep", () => {
  const town = new RunningScenario(mods, "boats", {});
  town.join();
  town.step(400);
  expect(town.entities("water:afloat")).toEqual([]);
  expect(town.entities("water:resting")).toHaveLength(2);
});
