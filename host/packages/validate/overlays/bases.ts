// A base world's registry and aliases.
import type { RegistryAlias, RegistryEntry } from "../../../../kernel/formats/documents.ts";
import { quote } from "../../documents/quote.ts";
import { describeCycle, findCycles } from "../cycles.ts";
import type { Definition } from "../documents/definition.ts";
import { repeatsIn } from "../repeats.ts";
import type { View } from "../view.ts";

function checkAlias(alias: View<RegistryAlias>, known: ReadonlySet<string> | undefined): void {
  const { new: successors, weights } = alias.value;
  if (!successors) return;
  if (weights && weights.length !== successors.length) {
    alias.error(
      "/weights",
      "invalid-value",
      '"weights" must hold one number for each id in "new".',
    );
  }
  for (const [index, id] of successors.entries()) {
    if (!known || known.has(id)) continue;
    alias.error(
      `/new/${index}`,
      "unknown-anchor",
      `the registry has no ${quote(id)}.${alias.suggest(id, known, "Add it.")}`,
    );
  }
}

function checkAliasChains(
  aliases: readonly View<RegistryAlias>[],
  live: ReadonlySet<string>,
): void {
  const retired = aliases.filter(({ value }) => value.old !== undefined && !live.has(value.old));
  const byOld = new Map(retired.map((alias) => [alias.value.old, alias]));
  for (const index of repeatsIn(retired.map(({ value }) => value.old))) {
    retired[index].error(
      "/old",
      "duplicate-id",
      `${quote(retired[index].value.old)} already has an alias. Keep one.`,
    );
  }
  const next = ({ value }: View<RegistryAlias>): View<RegistryAlias>[] =>
    (value.new ?? []).flatMap((id) => byOld.get(id) ?? []);
  for (const cycle of findCycles(byOld.values(), next)) {
    const path = describeCycle(cycle.map(({ value }) => value.old ?? ""));
    cycle[0].error(
      "/new",
      "alias-cycle",
      `these aliases never reach a current id: ${path}. Correct one.`,
    );
  }
}

function checkRoute(entry: View<RegistryEntry>, live: ReadonlySet<string>): void {
  for (const end of ["from", "to"] as const) {
    const id = entry.value.route?.[end];
    if (id === undefined || live.has(id)) continue;
    const message = `the registry has no ${quote(id)}.${entry.suggest(id, live, "Add it.")}`;
    entry.error(`/route/${end}`, "unknown-anchor", message);
  }
}

/** Returns the ids that overlays may anchor to, unless a mistake hides some. */
export function checkRegistry(base: Definition<"base">): ReadonlySet<string> | undefined {
  const entries = base.items("registry");
  const ids = entries.map(({ value }) => value.id);
  for (const index of repeatsIn(ids)) {
    entries[index].error(
      "/id",
      "duplicate-id",
      `${quote(ids[index])} is already in the registry. Rename one.`,
    );
  }
  for (const entry of entries) {
    for (const key of ["footprint", "heightM"] as const) {
      if (entry.value.kind === "building" && entry.lacks(key)) {
        entry.error("", "missing-key", `a building needs "${key}". Add it.`);
      }
    }
  }

  const aliases = base.items("aliases");
  const live = new Set(ids.filter((id) => id !== undefined));
  const isWhole = base.isSound("/registry") && base.isSound("/aliases");
  const known = isWhole
    ? new Set([...live, ...aliases.map(({ value }) => value.old ?? "")])
    : undefined;
  if (isWhole) for (const entry of entries) checkRoute(entry, live);
  for (const alias of aliases) checkAlias(alias, known);
  checkAliasChains(aliases, live);
  return known;
}
