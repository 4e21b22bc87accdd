// What a world goes without when an optional mod is not loaded. The catalogue loses the reference,
// or else the overlay entry or the whole document. Vocabulary names and keyvalues stay as written.

import { groupBy } from "../../../../kernel/collections/lists-by-key.ts";
import { childPointer, parentPointer } from "../../documents/pointer.ts";
import { quote } from "../../documents/quote.ts";
import type { Definition } from "./definition.ts";
import type { Link } from "./references.ts";

const warned = new WeakSet<Definition>();

/** Leaves out the smallest thing that holds the value at `pointer` and can be done without. */
export function leaveOut(definition: Definition, pointer: string, needed: string): void {
  const hasEntries = definition.kind === "overlay" || definition.kind === "base";
  const entry = hasEntries ? /^\/entries\/\d+/.exec(pointer)?.[0] : undefined;
  // The author of `requires` has asked for this, so it needs no warning.
  if (definition.leftOut || pointer.startsWith("/requires/")) warned.add(definition);
  if (entry) definition.dropped.add(entry);
  else definition.leftOut = true;

  if (warned.has(definition)) return;
  warned.add(definition);
  const what = entry ? "this entry, and any like it," : "this document";
  definition.warn(
    pointer,
    "left-out",
    `${what} is left out, because ${quote(needed)} needs an optional mod that is not loaded.`,
  );
}

export function leaveOutWhatIsAbsent(links: readonly Link[]): void {
  const linksTo = groupBy(links, ({ to }) => to);
  const isRequirement = ({ pointer }: Link): number => Number(pointer.startsWith("/requires/"));
  linksTo.get("absent")?.sort((a, b) => isRequirement(b) - isRequirement(a));

  const gone = new Set<Link["to"]>(["absent"]);
  for (const target of gone) {
    for (const { from, pointer, id, dispensable } of linksTo.get(target) ?? []) {
      if (dispensable) from.dropped.add(pointer);
      else leaveOut(from, pointer, id);
      if (from.leftOut) gone.add(from);
    }
  }
}

/** A copy of a value without what lies at these pointers. Untouched parts are shared. */
export function without<T>(root: T, dropped: ReadonlySet<string>): T {
  const changed = new Set<string>();
  for (let pointer of dropped) {
    while (pointer !== "") {
      pointer = parentPointer(pointer);
      changed.add(pointer);
    }
  }
  const copy = (value: unknown, pointer: string): unknown => {
    if (!changed.has(pointer)) return value;
    const kept = Object.entries(value as object).flatMap(([key, child]) => {
      const at = childPointer(pointer, key);
      return dropped.has(at) ? [] : [[key, copy(child, at)]];
    });
    return Array.isArray(value) ? kept.map(([, child]) => child) : Object.fromEntries(kept);
  };
  return copy(root, "") as T;
}
