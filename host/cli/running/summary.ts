import { counted, withCommas } from "../../../kernel/formats/figures.ts";
import type { ModReport } from "../../runtime/mod-report.ts";
import { tableLines } from "../table.ts";

export interface RunSummary {
  tick: number;
  hash: string;
  entities: number;
  /** Those that are open. It is left out if there are none. */
  instances?: { instance: number; entities: number; players: string[] }[];
  mods: ModReport[];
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
    mod.status === "running" && mod.isPlayed === false ? "not played" : mod.status,
    hasCode ? withCommas(mod.fuelPeak) : "-",
    hasCode ? `${withCommas(mod.memoryBytes / 1024)} KB` : "-",
    faults.join(", ") || "none",
  ];
}

export function summaryLines({ tick, hash, entities, instances = [], mods }: RunSummary): string[] {
  const head = ["Mod", "Version", "Status", "Peak fuel", "Memory", "Faults"];
  return [
    "",
    ...tableLines([head, ...mods.map(rowOf)]),
    ...mods.flatMap(({ id, limited }) => limited.map((sentence) => `${id}: ${sentence}`)),
    "",
    `Tick ${withCommas(tick)}, ${counted(entities, "entity", "entities")}.`,
    ...instances.map(
      (one) =>
        `Instance ${one.instance}, with ${one.players.join(", ")}: ${counted(one.entities, "entity", "entities")}.`,
    ),
    `State hash ${hash}`,
  ];
}
