// Finds state that a mod keeps outside components, by taking its memory away.

import { withCommas } from "../../../kernel/formats/figures.ts";
import { type Difference, differencesBetween } from "../../runtime/recording/differences.ts";
import type { World } from "../../runtime/world.ts";
import type { Setting } from "../loading/setting.ts";
import type { FirstRun } from "../playing/first-run.ts";
import type { Finding } from "../report.ts";
import type { Evidence } from "./evidence.ts";
import { faultErrors } from "./faults.ts";
import { Rerun } from "./rerun.ts";

/** A prime, so that restarts fall at every point of a mod's own cycles. */
const TICKS_PER_RESTART = 97;
const DIFFERENCES_NAMED = 3;
const WHEN =
  "A mod's memory outlasts a save, but not a fault, a reload or any change to the world's mods.";
const FIX = "Keep it in a component, a field or storage.";

export interface Restarted {
  rerun: Rerun;
  /** The faults that would fail the mod. The first run had none, or there would have been no other. */
  errors: Finding[];
}

/** It stops early after a tick that goes astray, or soon after a fault. */
function playUpTo(setting: Setting, run: FirstRun, endTick: number): Restarted {
  const rerun = new Rerun(setting.loaded.modSet, run, { throughSaves: true });
  let errors: Finding[] = [];
  while (rerun.isOn && errors.length === 0 && rerun.world.tick < endTick) {
    rerun.playTo(rerun.world.tick + TICKS_PER_RESTART);
    errors = faultErrors(setting, rerun.world.mods());
    rerun.restart(setting.subject);
  }
  return { rerun, errors };
}

/** Runs it again through saves and restarts. Undefined if none of that made any difference. */
export function playWithRestarts(setting: Setting, run: FirstRun): Restarted | undefined {
  const restarted = playUpTo(setting, run, Infinity);
  if (restarted.rerun.astrayAt !== undefined || restarted.errors.length > 0) return restarted;
  restarted.rerun.world.release();
  return undefined;
}

function nameOf({ entity, label, component }: Difference): string {
  if (entity === undefined) return label;
  return `${component ? `"${component}" of ` : ""}entity ${entity} (${label})`;
}

function whatDiffers({ loaded }: Setting, run: FirstRun, restarted: World): string {
  const unbroken = new Rerun(loaded.modSet, run);
  unbroken.playTo(restarted.tick);
  const names = new Set<string>();
  for (const one of differencesBetween({
    recorded: unbroken.world.state,
    replayed: restarted.state,
  })) {
    if (names.add(nameOf(one)).size === DIFFERENCES_NAMED) break;
  }
  unbroken.world.release();
  return names.size > 0 ? `, in ${[...names].join("; ")}` : "";
}

/**
 * For when the restarts are known to be the cause. Such state is allowed, so it is a warning. A
 * fault for the lack of it is an error like any other.
 */
export async function judgeRestarts(
  setting: Setting,
  run: FirstRun,
  { rerun, errors }: Restarted,
  evidence: Evidence,
): Promise<void> {
  const { subject, loaded } = setting;
  const tick = errors.at(0)?.tick ?? (rerun.astrayAt as number);
  const restartTick = tick - (tick % TICKS_PER_RESTART);
  const restarted = `Restarted at tick ${withCommas(restartTick)}`;
  if (errors.length === 0) {
    const where = whatDiffers(setting, run, rerun.world);
    const effect = `${restarted}, it left the world different at tick ${withCommas(tick)}${where}`;
    const message = `${subject} keeps state outside components. ${effect}.\n${WHEN} ${FIX}`;
    return evidence.add([{ severity: "warning", code: "state-outside-components", message, tick }]);
  }
  const cause = `${restarted}, ${subject} lacked state that it keeps outside components. ${WHEN} ${FIX}`;
  const explained = errors.map((one) => ({ ...one, message: `${one.message}\n${cause}` }));
  await evidence.addRecorded(explained, "restart.myrec", () =>
    playUpTo(setting, run, restartTick).rerun.record(loaded, rerun.world.tick),
  );
}
