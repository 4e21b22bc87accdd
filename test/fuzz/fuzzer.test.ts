// The long run is `npm run fuzz`. This keeps it working.
import { expect, test } from "vitest";
import { runCase, shrink } from "./trial.ts";

test.each(["saves", "from-guest", "from-server", "host-calls"])(
  "a case of %s gets past the first check, and passes",
  async (target) => {
    const { default: module } = await import(`./targets/${target}.ts`);
    const trial = runCase(module, { target, seed: "quick", number: 0, steps: [0, 1, 2, 3] });
    expect(trial.error).toBeUndefined();
    expect(module.stages.slice(1).filter((stage) => trial.reached.includes(stage))).not.toEqual([]);
  },
);

test("a failure shrinks to the steps that cause it", () => {
  const target = {
    stages: [],
    run(trial) {
      trial.steps(40);
      if (trial.taken.includes(7) && trial.taken.includes(31)) throw new Error("Both.");
    },
  };
  const attempt = (name) => runCase(target, name);
  expect(shrink(attempt({ target: "pair", seed: "1", number: 0 }), attempt).taken).toEqual([7, 31]);
});
