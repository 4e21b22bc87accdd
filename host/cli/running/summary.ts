import { withCommas } from "../../../kernel/mod/fault.ts";
import type { ModReport } from "../../runtime/mod-report.ts";

export interface RunSummary {
  tick: number;
  hash: string;
  entities: number;
  mods: ModReport[];
}

function tableLines(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const padded = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column])));
  return padded.map((row) => row.join("  ").trimEnd());
}

function rowOf(mod: ModReport): string[] {
  const hasCode = mod.memoryBytes > 0 || mod.fuelPeak > 0;
  const faults = mod.faults.map(({ kind, count, blamed }) => {
    const cause = blamed ? ` (caused by ${blamed})` : "";
    return `${withCommas(count)} ${kind}${cause}`;
  });
  return [
    mod.id,
    mod.official ? `${mod.version} (official)` : mod.version,
    mod.status,
    hasCode ? withCommas(mod.fuelPeak) : "-",
    hasCode ? `${withCommas(mod.memoryBytes / 1024)} KB` : "-",
    faults.join(", ") || "none",
  ];
}

export function summaryLines({ tick, hash, entities, mods }: RunSummary): string[] {
  const head = ["Mod", "Version", "Status", "Peak fuel", "Memory", "Faults"];
  return [
    "",
    ...tableLines([head, ...mods.map(rowOf)]),
    ...mods.flatMap(({ id, limited }) => limited.map((sentence) => `${id}: ${sentence}`)),
    "",
    `Tick ${withCommas(tick)}, ${withCommas(entities)} ${entities === 1 ? "entity" : "entities"}.`,
    `State hash ${hash}`,
  ];
}
