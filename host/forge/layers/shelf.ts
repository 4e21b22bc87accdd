import { putIn, takeFrom } from "../../../kernel/collections/sets-by-key.ts";
import { firstNotBefore } from "../../../kernel/collections/sorted-list.ts";
import type { EntryOf, OverlayEntry } from "../../../kernel/formats/documents.ts";
import { isInstanceId } from "../../../kernel/overlays/change.ts";

interface Named {
  name: string;
  iid: string;
}

/** Whether a wire's target is a name or a wildcard. */
export function isByName(target: string): boolean {
  return !isInstanceId(target) && !target.startsWith("!");
}

/** Every target that reaches this name. */
export function targetsReaching(name: string): string[] {
  return [name, ...Array.from({ length: name.length + 1 }, (_, end) => `${name.slice(0, end)}*`)];
}

function* matchesIn(sorted: readonly Named[], target: string): Generator<string> {
  const stem = target.replace("*", "");
  const matches = ({ name }: Named): boolean =>
    stem === target ? name === stem : name.startsWith(stem);
  const first = firstNotBefore(sorted, ({ name }) => name < stem);
  for (let at = first; at < sorted.length && matches(sorted[at]); at++) yield sorted[at].iid;
}

/** One builder's totals and names. Nothing here reads more of the layer than it gives back. */
export class Shelf {
  readonly keys = new Set<string>();
  entities = 0;
  wires = 0;
  /** Of its entries as JSON. */
  bytes = 0;
  /** For each class, by name and then id. */
  readonly #names = new Map<string, Named[]>();
  readonly #wiredToName = new Map<string, Set<string>>();

  count(key: string, entry: OverlayEntry, bytes: number, sign: 1 | -1): void {
    this.keys[sign > 0 ? "add" : "delete"](key);
    this.bytes += sign * bytes;
    if (entry.op !== "place") return;
    this.entities += sign;
    this.wires += sign * (entry.conns?.length ?? 0);
    for (const { target } of entry.conns ?? []) {
      if (isByName(target)) (sign > 0 ? putIn : takeFrom)(this.#wiredToName, target, key);
    }
    this.#countName(entry, sign);
  }

  /** The things that have a wire with exactly this name or wildcard as its target. */
  wiredTo(target: string): Iterable<string> {
    return this.#wiredToName.get(target) ?? [];
  }

  isWiredTo(target: string): boolean {
    return this.#wiredToName.has(target);
  }

  *matches(target: string): Generator<string> {
    for (const sorted of this.#names.values()) yield* matchesIn(sorted, target);
  }

  /** One match of each class, which is all that decides whether a wire's input exists. */
  samples(target: string): string[] {
    return [...this.#names.values()].flatMap(
      (sorted) => matchesIn(sorted, target).next().value ?? [],
    );
  }

  hasMatch(target: string, classId: string): boolean {
    return !matchesIn(this.#names.get(classId) ?? [], target).next().done;
  }

  #countName({ name, iid, class: classId }: EntryOf<"place">, sign: 1 | -1): void {
    if (name === undefined) return;
    const sorted = this.#names.get(classId) ?? [];
    const at = firstNotBefore(
      sorted,
      (one) => one.name < name || (one.name === name && one.iid < iid),
    );
    if (sign > 0) sorted.splice(at, 0, { name, iid });
    else sorted.splice(at, 1);
    if (sorted.length > 0) this.#names.set(classId, sorted);
    else this.#names.delete(classId);
  }
}
