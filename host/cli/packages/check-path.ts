import { counted } from "../../../kernel/formats/figures.ts";
import { openWorld } from "../../disk/open-world.ts";
import { describeWorld } from "../../packages/world/describe-world.ts";
import type { Outcome } from "../outcome.ts";
import { compileLazily, requireSoundCode } from "./toolchain.ts";
import { modLines, worldLines } from "./world-lines.ts";

function verdict(warnings: number): string {
  if (warnings === 0) return "No problems.";
  return `No errors, ${counted(warnings, "warning")}.`;
}

export async function checkPath(path: string, cwd: string): Promise<Outcome> {
  const opened = await openWorld(path, { cwd, compile: compileLazily });
  const warnings = await requireSoundCode(opened);
  const world = describeWorld(opened);
  const subject = world.mods.find(({ id }) => id === opened.subject?.manifest.value.id);
  const summary = subject ? modLines(subject) : worldLines(world);
  return { warnings, lines: [...summary, "", verdict(warnings.length)], details: world };
}
