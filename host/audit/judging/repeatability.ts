import { withCommas } from "../../../kernel/mod/fault.ts";
import type { Setting } from "../loading/setting.ts";
import type { Run } from "../playing/first-run.ts";
import type { Finding } from "../report.ts";
import { Rerun } from "./rerun.ts";

/** Players are then in the first seats. The second save is half-way through. */
const FIRST_SAVE_TICK = 150;
const CAUSE =
  "No mod should be able to do that, unless it overflows the engine's own stack. Otherwise it is a bug in Modyard.";

/** Runs it a second time, through two saves. */
export function repeatabilityFindings({ loaded }: Setting, run: Run): Finding[] {
  const second = new Rerun(loaded.modSet, run);
  let savedAt: number | undefined;
  for (const tick of [FIRST_SAVE_TICK, run.checksums.length >> 1]) {
    second.playTo(tick);
    if (!second.isOn) break;
    second.saveAndRestore();
    savedAt = second.world.tick;
  }
  second.playTo(Infinity);
  second.world.release();
  const tick = second.astrayAt;
  if (tick === undefined) return [];

  const unbroken = new Rerun(loaded.modSet, run);
  unbroken.playTo(tick + 1);
  unbroken.world.release();
  const differs = `differs from the first at tick ${withCommas(tick)}. ${CAUSE}`;
  if (savedAt === undefined || unbroken.astrayAt !== undefined) {
    const message = `a second run with the same inputs ${differs}`;
    return [{ severity: "error", code: "not-repeatable", message, tick }];
  }
  const message = `a run that was saved and restored at tick ${withCommas(savedAt)} ${differs}`;
  return [{ severity: "error", code: "restore-differs", message, tick }];
}
