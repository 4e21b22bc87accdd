// A changed module is refused with a true `ModuleRefused`, or its rewrite does as it does.
import { AssertionError } from "node:assert";
import binaryen from "binaryen";
import { ModuleRefused } from "../../../host/sandbox/index.ts";
import { checkRewrite } from "../../host/sandbox/compare-rewrite.ts";
import { EVERY_SECTION, fuzzModule } from "../../host/sandbox/generated-modules.ts";
import { wat } from "../../host/sandbox/modules.ts";
import { randomControlFlow } from "../../host/sandbox/random-control-flow.ts";
import { Dice } from "../dice.ts";
import { mutateBytes } from "../mutate/bytes.ts";
import { mutateCode, mutateSection } from "../mutate/module.ts";
import type { Trial } from "../trial.ts";

const FUEL = 2_000_000;
/** Generating a module takes as long as hundreds of cases, so this many in a row share one. */
const CASES_PER_MODULE = 2000;
const SECTIONS = [false, true].map((padded) => wat(EVERY_SECTION, { padded }));

let generated: { name: string; bytes: Uint8Array } | undefined;

function originalFor({ dice, name: { seed, number } }: Trial): Uint8Array {
  if (dice.oneIn(3)) return dice.pick(SECTIONS);
  if (dice.oneIn(3)) return wat(randomControlFlow(dice.below(2 ** 31)).plain);
  const name = `${seed} ${Math.floor(number / CASES_PER_MODULE)}`;
  if (generated?.name !== name) {
    generated = { name, bytes: fuzzModule(new Dice(name).below(2 ** 31), 4000) };
  }
  return generated.bytes;
}

function mutate(bytes: Uint8Array, dice: Dice): Uint8Array {
  try {
    return dice.pick([mutateCode, mutateCode, mutateCode, mutateSection, mutateBytes])(bytes, dice);
  } catch (error) {
    if (error instanceof ModuleRefused) return bytes;
    throw error;
  }
}

/** Every NaN that it would make becomes zero. */
function withoutNans(bytes: Uint8Array): Uint8Array {
  const module = binaryen.readBinary(bytes);
  module.setFeatures(binaryen.Features.All);
  module.runPasses(["denan"]);
  const result = module.emitBinary();
  module.dispose();
  return result;
}

function run(trial: Trial): void {
  const bytes = trial.steps(1 + trial.dice.below(3)).reduce(mutate, originalFor(trial));
  trial.keep("case.wasm", () => bytes);
  try {
    trial.reach(checkRewrite(bytes, FUEL).outcome);
  } catch (error) {
    // The sandbox changes a NaN's bits on purpose.
    const mayBeNan = error instanceof AssertionError && error.operator === "deepStrictEqual";
    if (!mayBeNan || checkRewrite(withoutNans(bytes), 10 * FUEL).outcome !== "agreed") throw error;
    trial.reach("agreed but for a NaN's bits");
  }
}

export default {
  run,
  stages: [
    "refused, as the engine does",
    "refused by a rule of ours",
    "stopped at a limit",
    "agreed",
  ],
};
