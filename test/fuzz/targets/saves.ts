// A save is refused with a message, or opens as a sound world that can be played on.
import { inputFits } from "../../../host/runtime/recording/input-fit.ts";
import { openSave } from "../../../host/runtime/saves/open-save.ts";
import { readSave } from "../../../host/runtime/saves/read-save.ts";
import { reportLines } from "../../../host/runtime/saves/report-lines.ts";
import { packSave, unpackSave } from "../../../host/runtime/saves/save-file.ts";
import { saveWorld } from "../../../host/runtime/saves/save-world.ts";
import type { Sections } from "../../../host/runtime/stored/container.ts";
import type { World } from "../../../host/runtime/world.ts";
import { reopen, stepped } from "../../fixtures/saved-harbour.ts";
import type { Dice } from "../dice.ts";
import { mutateContainer, mutateSave, unlessRefused } from "../mutate/sections.ts";
import type { Trial } from "../trial.ts";
import { fair, openFair } from "../world/fair.ts";
import { FAIR_MODS, loadFair } from "../world/fair-mods.ts";
import { INPUTS } from "../world/inputs.ts";
import { assertSound, withWorlds } from "../world/soundness.ts";

const CHANGES = 24;

const { shop, derby } = FAIR_MODS;
const updatedShop = {
  ...shop,
  manifest: { version: "2.0.0" },
  components: { ...shop.components, stock: { fields: { count: { type: "float" } } } },
};
const MOD_SETS = {
  "the same mods": fair.modSet,
  "other mods": loadFair({ shop: updatedShop, derby }).modSet,
};

function savedAfter(count: number) {
  const world = openFair();
  for (const input of INPUTS.slice(0, count)) {
    world.queueInput(input);
    world.step();
  }
  return saveWorld(world);
}

const countBefore = (kind: string) => INPUTS.findIndex((input) => input.kind === kind);

const DORMANT = saveWorld(reopen(openFair(), MOD_SETS["other mods"]).world);
const SAVES = Object.entries({
  "the fair": savedAfter(0),
  "the fair, built on": savedAfter(countBefore("evacuate")),
  "the fair, with its missions over": savedAfter(countBefore("stop-gamemode")),
  "the fair, mostly dormant": DORMANT,
});

/** The sections after one change, if they can still be unpacked. */
function changed(original: Sections, dice: Dice, trial: Trial): Sections | undefined {
  if (dice.oneIn(50)) {
    const file = mutateContainer(packSave(original), dice, trial);
    trial.keep("case.mysave", () => file);
    return unlessRefused(trial, () => unpackSave(file, "case.mysave"));
  }
  const sections = new Map(original);
  mutateSave(sections, dice, trial);
  trial.keep("case.mysave", () => packSave(sections));
  return sections;
}

function playOn(world: World, trial: Trial): void {
  stepped(world, 2);
  for (const input of trial.dice.list(5, () => trial.dice.pick(INPUTS))) {
    trial.note("Then", input.kind);
    if (inputFits(input, world)) world.queueInput(input);
    stepped(world, 2);
  }
  assertSound(world);
}

/** Playing on costs far more than opening, so the changes that open are played on together. */
function run(trial: Trial): void {
  const { dice } = trial;
  const [label, original] = dice.pick(SAVES);
  const mods = dice.oneIn(5) ? "other mods" : "the same mods";
  const isPortable = dice.oneIn(3);
  trial.note(`A save of ${label}, under ${mods}`, { isPortable });
  const open = (sections: Sections) =>
    openSave(MOD_SETS[mods], sections, { clock: false, isPortable });
  const staysExact = !isPortable && mods === "the same mods" && original !== DORMANT;

  let kept = original;
  for (const step of trial.steps(CHANGES)) {
    trial.reach("changed");
    const sections = changed(kept, step, trial);
    if (!sections || !unlessRefused(trial, () => readSave(sections, "save"))) continue;
    trial.reach("read");
    const { world, report } = unlessRefused(trial, () => open(sections)) ?? {};
    if (!world) continue;
    trial.reach(report.isExact ? "opened exactly" : "opened portably");
    reportLines(report);
    world.release();
    if (report.isExact === staysExact) kept = sections;
    else trial.note("left out:", report.differences[0]?.text);
  }
  trial.keep("case.mysave", () => packSave(kept));
  withWorlds((keep) => playOn(keep(open(kept).world), trial));
}

export default { run, stages: ["changed", "read", "opened portably", "opened exactly"] };
