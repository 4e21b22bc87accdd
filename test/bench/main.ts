// Runs every `*.bench.ts` in this folder, or those named: `npm run bench -- metering`.
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Report } from "./measure.ts";

const SUFFIX = ".bench.ts";
const { values, positionals } = parseArgs({
  options: { json: { type: "boolean" } },
  allowPositionals: true,
});
const available = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));

const ratios: Record<string, number> = {};
for (const name of positionals.length > 0 ? positionals : available) {
  if (!available.includes(name)) throw new Error(`No benchmark "${name}". Try: ${available}`);
  const benchmark = await import(`./${name}${SUFFIX}`);
  const report: Report = await benchmark.default();
  Object.assign(ratios, report.ratios);
  if (values.json) continue;
  console.log(`\n${report.title}`);
  console.table(report.rows);
}
console.log(values.json ? JSON.stringify({ ratios }) : ratios);
