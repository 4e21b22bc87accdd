import { expect, test } from "vitest";
import { Dice } from "../../fuzz/dice.ts";
import { mutateBytes } from "../../fuzz/mutate/bytes.ts";
import { checkFuelCount, checkRewrite } from "./compare-rewrite.ts";
import { EVERY_SECTION, fuzzModule } from "./generated-modules.ts";
import { wat } from "./modules.ts";

test("rewriting preserves the meaning of generated modules", () => {
  let results = 0;
  for (let seed = 0; seed < 4; seed++) {
    const verdict = checkRewrite(fuzzModule(seed), 1e12);
    expect(verdict, `seed ${seed}`).toMatchObject({ outcome: "agreed" });
    results += verdict.results;
  }
  expect(results).toBeGreaterThan(20);
});

test("random control flow uses the fuel it counts for itself", () => {
  for (let seed = 0; seed < 150; seed++) checkFuelCount(seed);
});

test("mutated bytes are refused cleanly or run contained", () => {
  const original = wat(EVERY_SECTION);
  const dice = new Dice("mutants");
  const outcomes = dice.list(3000, () => checkRewrite(mutateBytes(original, dice), 20_000).outcome);
  const refused = outcomes.filter((outcome) => outcome.startsWith("refused"));
  expect(refused.length).toBeGreaterThan(1000);
  expect(outcomes.length - refused.length).toBeGreaterThan(300);
});
