// How a package differs from its last version.
import { byCodeUnit } from "../../kernel/formats/names.ts";
import { modulePath } from "../packages/mod/code.ts";
import type { Mod } from "../packages/mod/mod.ts";
import { ASSET_KIND } from "../packages/mod/read-package.ts";
import { permissionsOf } from "../packages/world/grants.ts";
import { ratingOf } from "./contents.ts";
import { releaseOf } from "./loading/open-zips.ts";
import type { Change, Changes } from "./report.ts";

const MAX_CHANGES = 200;
const MAX_VALUE_LENGTH = 200;
const FILES: Change["what"][] = ["code", "document", "asset"];

type Facts = [name: string, value?: unknown][];

function picked<Source extends object>(
  source: Source | undefined,
  ...keys: (keyof Source & string)[]
): Facts {
  return keys.flatMap((key): Facts => (source?.[key] === undefined ? [] : [[key, source[key]]]));
}

function factsOf(mod: Mod): Record<Change["what"], Facts> {
  const manifest = mod.manifest.value;
  const { wasm, provides = [], touches = [], content = [] } = manifest;
  const module = modulePath(manifest);
  const rows = content.filter(({ path }) => path !== module && path !== `${module}.map`);
  const filesThat = (areAssets: boolean): Facts =>
    rows
      .filter(({ kind }) => (kind === ASSET_KIND) === areAssets)
      .map((row) => [row.path, row.hash]);
  const relation = (key: "depends" | "optional" | "conflicts", suffix: string): Facts =>
    Object.entries(manifest[key] ?? {}).map(([id, range]) => [id + suffix, range]);
  return {
    permission: permissionsOf({ capabilities: wasm?.caps ?? [], provides }).map((name) => [name]),
    dependency: [
      ...relation("depends", ""),
      ...relation("optional", " (optional)"),
      ...relation("conflicts", " (conflicts)"),
    ],
    limit: picked(wasm, "fuelPerTick", "memMB", "spawnMax", "storageKB"),
    touches: touches.map((name) => [name]),
    rating: Object.entries(ratingOf(mod)),
    detail: [
      ...picked(manifest, "title", "description", "authors", "license", "engine", "role"),
      ...picked(manifest, "instances", "loadAfter", "settings"),
    ],
    code: module === undefined ? [] : [[module, wasm?.hash]],
    document: filesThat(false),
    asset: filesThat(true),
  };
}

function compare(what: Change["what"], before: Facts, after: Facts): Change[] {
  const textOf = (value: unknown): string =>
    typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  const [old, now] = [before, after].map(
    (facts) => new Map(facts.map(([name, value]) => [name, textOf(value)])),
  );
  const shown = (side: "from" | "to", text: string | undefined): Partial<Change> =>
    text && !FILES.includes(what) ? { [side]: text.slice(0, MAX_VALUE_LENGTH) } : {};
  return [...new Set([...old.keys(), ...now.keys()])].sort(byCodeUnit).flatMap((name) => {
    const [from, to] = [old.get(name), now.get(name)];
    if (from === to) return [];
    const ifKept = to === undefined ? "removed" : "changed";
    const how = from === undefined ? "added" : ifKept;
    return { what, how, name, ...shown("from", from), ...shown("to", to) };
  });
}

/** Both are packages. */
export function changesBetween(previous: Mod, current: Mod): Changes {
  const [before, after] = [factsOf(previous), factsOf(current)];
  const kinds = Object.keys(after) as Change["what"][];
  const all = kinds.flatMap((what) => compare(what, before[what], after[what]));
  const list = all.slice(0, MAX_CHANGES);
  return { since: releaseOf(previous), list, omitted: all.length - list.length };
}
