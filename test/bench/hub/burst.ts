// Uploads that all arrive at once at a real hub, each of which gets a real audit. One in four is
// played in full. The rest fail validation, which is the same work for the hub and a shorter wait.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { HUB_PATHS } from "../../../host/packages/hub/api.ts";
import { hubCaller, TOKEN } from "../../host/hub/hub-caller.ts";
import { hubProcess } from "../../host/hub/hub-process.ts";
import { heavyZip } from "../../host/hub/uploads.ts";

const UPLOAD_BYTES = 1024 * 1024;
const SAMPLE_MS = 500;
const BAD_CLASS = { "crate.json": '{"format": 1, "kind": "class", "id": "other:prop/crate"}' };
const QUARTERS = [0, 1, 2, 3];

/** Of the hub itself, and of the processes that it has started. */
function residentMB(pid: number): { own: number; children: number } {
  const table = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" });
  const rows = table.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const total = (column: number) =>
    rows.filter((row) => row[column] === pid).reduce((sum, row) => sum + row[2] / 1024, 0);
  return { own: total(0), children: total(1) };
}

async function measure(running, zips: Uint8Array[]) {
  const hub = hubCaller((await running.started).url);
  const idle = residentMB(running.pid).own;
  const startedMs = performance.now();
  const seconds = () => `${((performance.now() - startedMs) / 1000).toFixed(1)} s`;
  const acknowledged = Promise.all(zips.map(hub.upload)).then(seconds);
  const samples = [];
  for (let done = 0; done < zips.length; done = running.events("verdict").length) {
    const askedMs = performance.now();
    await hub.get(HUB_PATHS.health);
    const answerMs = performance.now() - askedMs;
    samples.push({
      ...residentMB(running.pid),
      answerMs,
      quarter: Math.floor((4 * done) / zips.length),
    });
    await sleep(SAMPLE_MS);
  }
  const passed = running.events("verdict").filter(({ verdict }) => verdict === "pass").length;
  if (passed !== Math.ceil(zips.length / 4)) throw new Error(`${passed} passed their audit.`);

  const peak = (key, some = samples) => Math.round(Math.max(0, ...some.map((one) => one[key])));
  const byQuarter = QUARTERS.map((n) =>
    peak(
      "own",
      samples.filter(({ quarter }) => quarter === n),
    ),
  );
  return Object.entries({
    [`${zips.length} uploads of 1 MB acknowledged`]: await acknowledged,
    [`all audited, and ${passed} of them played`]: seconds(),
    "slowest health check meanwhile": `${peak("answerMs")} ms`,
    "hub's memory before": `${Math.round(idle)} MB`,
    "its peak in each quarter of the audits": `${byQuarter.join(", ")} MB`,
    "peak of its inspector and audits": `${peak("children")} MB`,
  }).map(([measure, result]) => ({ measure, result }));
}

export async function burst(count: number) {
  const zips = Array.from({ length: count }, (_, n) =>
    heavyZip(`mod${n}`, UPLOAD_BYTES, n % 4 === 0 ? {} : BAD_CLASS),
  );
  const data = mkdtempSync(join(tmpdir(), "modyard-hub-"));
  const workers = Math.min(availableParallelism(), 4);
  const options = `--port 0 --workers ${workers} --uploads-per-minute ${count}`.split(" ");
  const running = hubProcess(["--data", data, ...options], { MODYARD_HUB_TOKEN: TOKEN });
  try {
    return await measure(running, zips);
  } finally {
    await running.kill("SIGTERM");
    rmSync(data, { recursive: true });
  }
}
