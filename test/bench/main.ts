// `npm run bench` runs the headline benchmarks, `-- NAME...` those named and `-- --all` every
// `*.bench.ts` in this folder. With `--json`, the ratios are all that goes to standard output.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import type { Report } from "./measure.ts";

const SUFFIX = ".bench.ts";
const HEADLINE_BENCHMARKS = ["metering", "entities", "dispatch", "busy-town", "scale"];
/** The most that each headline ratio should be. */
const TARGETS = {
  meteredOverUnmetered: 1.2,
  meteredOverWasmtimeFuel: 1,
  entitiesOverPlainJs: 2,
  entitiesOverBestPeer: 0.1,
  dispatchOverExtism: 1,
  townOverRapier: 3,
  tenfoldScale: 11,
};

type Ratios = Record<string, number>;

const available = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));

const command = new Command("npm run bench --")
  .argument("[names...]", available.join(", "))
  .option("--all", "run every benchmark")
  .option("--json", "print only the ratios")
  .parse();
const { all, json } = command.opts();

/** In a process of its own, so that its JIT feedback and heap do not colour the next one. */
async function runApart(name: string): Promise<Report> {
  const child = fork(join(import.meta.dirname, "run-one.ts"), [`./${name}${SUFFIX}`], {
    stdio: ["ignore", process.stderr, process.stderr, "ipc"],
    serialization: "advanced",
  });
  let report: Report | undefined;
  child.on("message", (message: Report) => {
    report = message;
  });
  await once(child, "close");
  return report ?? command.error(`The benchmark "${name}" failed.`);
}

async function runInTurn(names: string[]): Promise<Ratios> {
  const unknown = names.find((name) => !available.includes(name));
  if (unknown) command.error(`No benchmark "${unknown}". Try: ${available.join(", ")}`);
  const ratios: Ratios = {};
  for (const name of names) {
    const report = await runApart(name);
    Object.assign(ratios, report.ratios);
    if (json) continue;
    console.log(`\n${report.title}`);
    console.table(report.rows);
  }
  return ratios;
}

async function runHeadlines(): Promise<Ratios> {
  const ratios = await runInTurn(HEADLINE_BENCHMARKS);
  const missing = Object.keys(TARGETS).find((name) => !Number.isFinite(ratios[name]));
  if (missing) command.error(`No benchmark gave ${missing}.`);
  return Object.fromEntries(Object.keys(TARGETS).map((name) => [name, ratios[name]]));
}

function rowOf([name, ratio]: [string, number]) {
  const row = { name, ratio: Number(ratio.toPrecision(3)) };
  return name in TARGETS ? { ...row, "at most": TARGETS[name], met: ratio <= TARGETS[name] } : row;
}

const names = all ? available : command.args;
const ratios = names.length > 0 ? await runInTurn(names) : await runHeadlines();
if (json) console.log(JSON.stringify({ ratios }));
else console.table(Object.entries(ratios).map(rowOf));
