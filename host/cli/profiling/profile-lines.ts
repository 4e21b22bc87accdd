import { withCommas } from "../../../kernel/formats/figures.ts";
import type { FunctionFuel } from "../../runtime/profile/flame.ts";
import type { ModProfile, Profile } from "../../runtime/profile/profiler.ts";
import { tableLines } from "../table.ts";

const MAX_FUNCTIONS_SHOWN = 15;
/** The name of one of Rust's generic functions can fill several lines. */
const MAX_NAME_LENGTH = 60;

function nameOf({ name }: FunctionFuel): string {
  return name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH - 1)}…` : name;
}

function placeOf({ file, line, isHost }: FunctionFuel): string {
  if (isHost) return "host";
  return [file?.replace(/^~lib\//, ""), line].filter(Boolean).join(":");
}

function perTick(fuel: number, ticks: number): string {
  return withCommas(Math.round(fuel / ticks));
}

function systemLines({ ticks, timeMs, mods }: Profile): string[] {
  const ms = (totalMs: number): string => (totalMs / ticks).toFixed(3);
  const rows = mods.flatMap((mod) => [
    [mod.id, "", perTick(mod.fuel, ticks), "", ms(mod.timeMs)],
    ...mod.systems.map((system) => [
      `  ${system.id.slice(system.id.indexOf("/") + 1)}`,
      withCommas(system.calls),
      perTick(system.fuel, ticks),
      withCommas(system.peakFuel),
      ms(system.timeMs),
    ]),
  ]);
  const head = ["Mod and system", "Calls", "Fuel a tick", "Dearest call", "ms a tick"];
  return tableLines([head, ...rows, ["Whole tick", "", "", "", ms(timeMs)]], [1, 2, 3, 4]);
}

function functionLines({ id, fuel, functions }: ModProfile, ticks: number): string[] {
  const figures = (part: number): string[] => [
    perTick(part, ticks),
    `${((100 * part) / fuel).toFixed(1)}%`,
  ];
  const rows = functions
    .slice(0, MAX_FUNCTIONS_SHOWN)
    .map((one) => [...figures(one.selfFuel), ...figures(one.totalFuel), nameOf(one), placeOf(one)]);
  const others = functions.slice(MAX_FUNCTIONS_SHOWN);
  const othersFuel = others.reduce((total, { selfFuel }) => total + selfFuel, 0);
  if (others.length > 0) rows.push([...figures(othersFuel), "", "", `(${others.length} more)`, ""]);
  const head = ["Self", "", "Total", "", "Function", "Where"];
  return ["", `${id}: fuel a tick by function`, ...tableLines([head, ...rows], [0, 1, 2, 3])];
}

export function profileLines(profile: Profile): string[] {
  const { ticks, mods } = profile;
  if (ticks === 0) return ["", "No tick ran, so there is nothing to profile."];
  const busy = mods.filter(({ fuel }) => fuel > 0);
  return ["", ...systemLines(profile), ...busy.flatMap((mod) => functionLines(mod, ticks))];
}
