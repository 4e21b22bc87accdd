// A valid module from binaryen's generator is accepted, and its rewrite does as it does.
import assert from "node:assert/strict";
import { ProbedModule } from "../../../host/sandbox/profile/probed-module.ts";
import { checkRewrite } from "../../host/sandbox/compare-rewrite.ts";
import { fuzzModule } from "../../host/sandbox/generated-modules.ts";
import type { Trial } from "../trial.ts";

function run(trial: Trial): void {
  const bytes = fuzzModule(trial.dice.below(2 ** 31), trial.dice.pick([3000, 30_000, 100_000]));
  trial.keep("case.wasm", () => bytes);
  const { outcome } = checkRewrite(bytes, 1e10);
  assert(!outcome.startsWith("refused"), `It was ${outcome}.`);
  // The profiler's rewrite must compile too.
  new ProbedModule(bytes);
  trial.reach(outcome);
}

export default { run, stages: ["agreed"] };
