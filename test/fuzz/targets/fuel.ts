// Dense nests of blocks and branches are charged just the fuel that they count for themselves.
import { checkFuelCount } from "../../host/sandbox/compare-rewrite.ts";
import type { Trial } from "../trial.ts";

function run(trial: Trial): void {
  checkFuelCount(trial.dice.below(2 ** 31));
  trial.reach("agreed");
}

export default { run, stages: ["agreed"] };
