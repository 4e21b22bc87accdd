// `modyard audit` as an author runs it: the built command, and the process that it starts.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { BUNDLE_FOLDER } from "../../host/disk/installed-bundle.ts";
import { interleave, median, type Report } from "./measure.ts";

const COMMAND = join(INSTALL_ROOT, "dist", "host", "cli", "main.js");
const TARGET_MS = 5000;
const EXAMPLES = ["demolition", "gulls", "hoverboard", "gravity_gun", "courier"];
/** These are played in the town, and are not typical. */
const OFFICIAL = ["vehicles"];

function modyard(...args: string[]) {
  return JSON.parse(execFileSync(process.execPath, [COMMAND, ...args, "--json"]).toString());
}

export default function auditBenchmark(): Report {
  const folder = mkdtempSync(join(tmpdir(), "modyard-bench-"));
  try {
    const zips = OFFICIAL.map((id) => [id, join(BUNDLE_FOLDER, `${id}.zip`)]);
    for (const name of EXAMPLES) {
      const zip = join(folder, `${name}.zip`);
      modyard("pack", join(INSTALL_ROOT, "examples", name), "--out", zip);
      zips.push([name, zip]);
    }
    const plays = {};
    const contenders = zips.map(([name, zip]) => [
      name,
      () => Object.assign(plays, { [name]: modyard("audit", zip).play }),
    ]);
    const ms = interleave(Object.fromEntries(contenders), { rounds: 3, warmUp: 0 });
    return {
      title: "Auditing a package, start-up included (target: a typical one in under 5 s)",
      rows: [...EXAMPLES, ...OFFICIAL].map((name) => ({
        mod: name,
        base: plays[name].base,
        ticks: plays[name].ticks,
        s: (ms[name] / 1000).toFixed(2),
      })),
      ratios: { "typical audit, of its 5 s": median(EXAMPLES.map((name) => ms[name])) / TARGET_MS },
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
