import { withCommas } from "../../../kernel/formats/figures.ts";
import type { Setting } from "../loading/setting.ts";
import type { Run } from "../playing/first-run.ts";
import type { Finding } from "../report.ts";
import { Rerun } from "./rerun.ts";

const CAUSE =
  "No mod should be able to do that, unless it overflows the engine's own stack. Otherwise it is a bug in Modyard.";

/** Runs it a second time, through saves. */
export function repeatabilityFindings({ loaded }: Setting, run: Run): Finding[] {
  const second = new Rerun(loaded.modSet, run, { throughSaves: true });
  second.playTo(Infinity);
  second.world.release();
  const { astrayAt: tick, savedAt } = second;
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
