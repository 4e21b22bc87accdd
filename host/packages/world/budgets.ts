// What each mod may use, and whether the world can afford them all.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { ModManifest, WorldDocument } from "../../../kernel/formats/documents.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import {
  DEFAULT_CEILINGS,
  DEFAULT_TOTAL_FUEL_PER_TICK,
  MAX_WASM_INSTANCES,
  type ModLimits,
} from "../../../kernel/formats/limits.ts";
import { diagnosticAt, type ParsedFile } from "../documents/parse.ts";
import { own } from "../documents/pointer.ts";
import type { ModSet } from "../mod-set.ts";
import type { WorldFile } from "./world-file.ts";

const REQUESTS = ["fuelPerTick", "memMB", "spawnMax", "storageKB"] as const;
const HUNGRIEST_SHOWN = 3;

/** Each limit is `min(request, ceiling)`, or the ceiling if there is no request. */
export function limitsOf(world: WorldDocument, { id, wasm }: ModManifest): ModLimits {
  const limits = { ...DEFAULT_CEILINGS, ...own(world.limits, id) };
  for (const name of REQUESTS) limits[name] = Math.min(wasm?.[name] ?? limits[name], limits[name]);
  return limits;
}

/** How many private instances fit beside the world, each with its own copy of every module. */
export function maxInstancesOf({ mods }: ModSet): number {
  const wasmMods = mods.filter(({ code }) => code).length;
  return Math.floor(MAX_WASM_INSTANCES / Math.max(1, wasmMods)) - 1;
}

function checkRequests(world: WorldFile, manifest: ParsedFile<ModManifest>): Diagnostic[] {
  const { id, wasm } = manifest.value;
  const limits = limitsOf(world.value, manifest.value);
  return REQUESTS.flatMap((name) => {
    const request = wasm?.[name] ?? 0;
    if (request <= limits[name]) return [];
    const message =
      `"${id}" asks for a ${name} of ${withCommas(request)}, ` +
      `and gets its ceiling of ${withCommas(limits[name])}. Ask for less, ` +
      `or raise it in the world with "limits": {"${id}": {"${name}": ${request}}}.`;
    return diagnosticAt(manifest, `/wasm/${name}`, "above-ceiling", message, "warning");
  });
}

function checkTotalFuel(world: WorldFile, wasmMods: readonly ModManifest[]): Diagnostic[] {
  const allowed = world.value.totalFuelPerTick ?? DEFAULT_TOTAL_FUEL_PER_TICK;
  const budgets = wasmMods.map((mod) => ({
    id: mod.id,
    fuel: limitsOf(world.value, mod).fuelPerTick,
  }));
  const total = budgets.reduce((sum, { fuel }) => sum + fuel, 0);
  if (total <= allowed) return [];
  const hungriest = budgets
    .toSorted((a, b) => b.fuel - a.fuel)
    .slice(0, HUNGRIEST_SHOWN)
    .map(({ id, fuel }) => `"${id}" ${withCommas(fuel)}`);
  const message =
    `the mods may spend ${withCommas(total)} fuel a tick, ` +
    `and the world allows ${withCommas(allowed)}. ` +
    `The largest budgets are ${hungriest.join(", ")}. ` +
    'Remove a mod, lower its fuelPerTick under "limits", or raise "totalFuelPerTick".';
  const pointer = world.value.totalFuelPerTick === undefined ? "/mods" : "/totalFuelPerTick";
  return [diagnosticAt(world, pointer, "total-fuel", message)];
}

export function checkBudgets(
  world: WorldFile,
  manifests: readonly ParsedFile<ModManifest>[],
): Diagnostic[] {
  const wasmMods = manifests.map(({ value }) => value).filter(({ wasm }) => wasm);
  const diagnostics = [
    ...manifests.flatMap((manifest) => checkRequests(world, manifest)),
    ...checkTotalFuel(world, wasmMods),
  ];
  if (wasmMods.length > MAX_WASM_INSTANCES) {
    const message =
      `${wasmMods.length} mods have code, and a browser can hold only ${MAX_WASM_INSTANCES}. ` +
      `Remove ${wasmMods.length - MAX_WASM_INSTANCES} of them. Mods without code do not count.`;
    diagnostics.push(diagnosticAt(world, "/mods", "too-many-wasm-mods", message));
  }
  return diagnostics;
}
