// Holding a world to its lock.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { Lockfile } from "../../../kernel/formats/documents.ts";
import { namespaceOf } from "../../../kernel/formats/names.ts";
import { BUNDLE_LOCATION } from "../bundle.ts";
import { diagnosticAt, type ParsedFile } from "../documents/parse.ts";
import { type Change, compareLocks } from "./compare-locks.ts";

const STALE =
  "If you meant that, run `modyard lock` on the world; if not, put back what was locked.";
const UPGRADED = "It loads with what is installed now. Run `modyard lock` on it to pin that.";

/** The package hash of each mod that came with Modyard, by id. */
function bundledIn({ mods }: Lockfile): Map<string, string> {
  const bundled = mods.filter(({ source }) => source.startsWith(BUNDLE_LOCATION));
  return new Map(bundled.map(({ id, hash }) => [id, hash]));
}

/** The changes that come of installing another Modyard, and so that nobody can put back. */
function changesOfUpgrade(changes: Change[], before: Lockfile, after: Lockfile): Change[] {
  const [was, now] = [bundledIn(before), bundledIn(after)];
  const isReplaced = (id: string): boolean =>
    was.has(id) && now.has(id) && was.get(id) !== now.get(id);
  const isUpgrade =
    before.engine !== after.engine ||
    before.priceTable !== after.priceTable ||
    [...was.keys()].some(isReplaced);
  if (!isUpgrade) return [];

  // A later official mod may depend on others than it did.
  const isInBoth = (id: string): boolean =>
    [before, after].every(({ mods }) => mods.some((mod) => mod.id === id));
  const hasComeOrGone = (id: string): boolean => (was.has(id) || now.has(id)) && !isInBoth(id);
  return changes.filter(({ pointer, mod }) => {
    if (mod !== undefined) return isReplaced(mod) || hasComeOrGone(mod);
    if (pointer === "/world/build" || pointer === "/world/registry") {
      return isReplaced(namespaceOf(after.world.base));
    }
    return pointer === "/engine" || pointer === "/priceTable";
  });
}

/**
 * `current` is made from the world as it is now. Each way in which it breaks its lock is an error,
 * except that an upgrade of Modyard is one warning: a released lock must open in every later version.
 */
export function checkLock(lock: ParsedFile<Lockfile>, current: Lockfile): Diagnostic[] {
  const changes = compareLocks(lock.value, current);
  const upgraded = changesOfUpgrade(changes, lock.value, current);
  const errors = changes
    .filter((change) => !upgraded.includes(change))
    .map(({ pointer, text }) => {
      const message = `the world no longer matches its lock: ${text}. ${STALE}`;
      return diagnosticAt(lock, pointer, "stale-lock", message);
    });
  if (upgraded.length === 0) return errors;
  const found = upgraded.map(({ text }) => text).join("; ");
  const message = `this world was locked under another Modyard: ${found}. ${UPGRADED}`;
  return [diagnosticAt(lock, upgraded[0].pointer, "upgraded-lock", message, "warning"), ...errors];
}
