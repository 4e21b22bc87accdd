import { expect, test } from "vitest";
import { RunningScenario } from "../../sdk/testing/running-scenario.ts";
import { loadErrands, yardId } from "../fixtures/errands.ts";

const { modSet } = loadErrands();

test("a scenario can send every mission to an instance, and its look-ups follow the first player", () => {
  const world = new RunningScenario(modSet, "runner", { private: true });
  const [ada, bo] = [world.join("Ada"), world.join("Bo")];
  ada.pressButton("dash");
  world.stepUntil(() => ada.isInInstance, 3);
  const seats = [world, ada.world, bo.world, world.shared].map(
    (one) => one.entities("seat").length,
  );
  expect([seats, bo.isInInstance, world.instanceCount]).toEqual([[4, 4, 3, 3], false, 1]);
  expect(ada.widgets()).toMatchObject([{ text: "Inside" }]);
  expect(world.join("Cy").entity).not.toBe(ada.entity);

  ada.walkTo([3, 0, -4]);
  world.stepUntil(() => !ada.isInInstance, 120);
  expect(ada.widgets()).toMatchObject([{ text: "Outside, paid 100" }]);
  expect(world.io.filter(({ target }) => target === yardId("safe"))[0].instance).toBe(1);
});

test("a scenario can evacuate a player's mission, and says when there is none", () => {
  const world = new RunningScenario(modSet, "runner", {});
  const ada = world.join("Ada");
  expect(() => world.evacuate(ada)).toThrow("That player is not on a mission in the shared world.");
  ada.pressButton("dash");
  world.step(5);
  expect(ada.isInInstance).toBe(false);
  world.evacuate(ada);
  world.step();
  expect(ada.isInInstance).toBe(true);
  world.fire(world.instance(yardId("safe")), "Add", 4);
  world.stepUntil(() => !ada.isInInstance, 5);
  expect(world.log.at(-1).text).toMatch(/^Ada succeeded for 100/);
});
