import type { Lockfile } from "../../../kernel/formats/documents.ts";
import { valueAt } from "../documents/pointer.ts";
import { quoteList } from "../documents/quote.ts";
import { hashRecord } from "../hash.ts";
import { permissionsOf } from "../world/grants.ts";

type LockedMod = Lockfile["mods"][number];

/** One way in which a world is no longer as it was locked. */
export interface Change {
  /** Into the old lock. */
  pointer: string;
  text: string;
  /** The id of the mod that has come, gone or changed. */
  mod?: string;
}

const WORLD_CHANGES = new Map([
  ["/engine", "the version of Modyard has changed"],
  ["/priceTable", "the fuel prices have changed"],
  ["/world/base", "the base world has changed"],
  ["/world/build", "the base world's file has changed"],
  ["/world/registry", "the registry has changed"],
  ["/world/rules", "the rules have changed"],
]);

function differs(a: unknown, b: unknown): boolean {
  return hashRecord([a]) !== hashRecord([b]);
}

/** By mod, the permissions that it has in `after` and lacked in `before`. */
export function widenedPermissions(
  before: Lockfile | undefined,
  after: Lockfile,
): Map<string, string[]> {
  const held = new Map(before?.mods.map((mod) => [mod.id, new Set(permissionsOf(mod))]));
  const widened = new Map<string, string[]>();
  for (const mod of after.mods) {
    const added = permissionsOf(mod).filter((permission) => !held.get(mod.id)?.has(permission));
    if (added.length > 0) widened.set(mod.id, added);
  }
  return widened;
}

/** A mod that has only moved, or been packed, is the same mod. */
function modChange(old: LockedMod, now: LockedMod | undefined): string | undefined {
  const { id, version } = old;
  if (!now) return `"${id}" ${version} is no longer loaded`;
  if (now.version !== version) return `"${id}" goes from ${version} to ${now.version}`;
  if (now.hash !== old.hash) return `the files of "${id}" ${version} in ${now.source} have changed`;
  if (differs(permissionsOf(old), permissionsOf(now))) return `the grants of "${id}" have changed`;
  if (now.settings !== old.settings) return `the settings of "${id}" have changed`;
  return differs(old.limits, now.limits) ? `the limits of "${id}" have changed` : undefined;
}

function gainByName(permissions: string[]): string {
  return `, and it would gain ${quoteList(permissions, "and")}`;
}

/** `sayGain` gives what follows the change of a mod that has more permissions than it had. */
export function compareLocks(before: Lockfile, after: Lockfile, sayGain = gainByName): Change[] {
  const changes: Change[] = [];
  for (const [pointer, text] of WORLD_CHANGES) {
    if (valueAt(before, pointer) !== valueAt(after, pointer)) changes.push({ pointer, text });
  }
  const widened = widenedPermissions(before, after);
  const unmatched = new Map(after.mods.map((mod) => [mod.id, mod]));
  before.mods.forEach((old, index) => {
    const text = modChange(old, unmatched.get(old.id));
    const added = widened.get(old.id);
    const warning = added ? sayGain(added) : "";
    if (text) changes.push({ pointer: `/mods/${index}`, text: text + warning, mod: old.id });
    unmatched.delete(old.id);
  });
  for (const { id, version } of unmatched.values()) {
    changes.push({ pointer: "/mods", text: `"${id}" ${version} is new`, mod: id });
  }
  if (changes.length > 0) return changes;

  // These follow from the rest, so by themselves they mean an edited or badly merged lock.
  const derived = ["maxInstances", "rating", "order", "ids"] as const;
  const edited = derived.filter((key) => differs(before[key], after[key]));
  if (edited.length === 0) return [];
  return [
    {
      pointer: `/${edited[0]}`,
      text: `the lock's ${quoteList(edited, "and")} does not fit its mods`,
    },
  ];
}
