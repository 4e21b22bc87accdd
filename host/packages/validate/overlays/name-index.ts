import { addTo } from "../../../../kernel/collections/lists-by-key.ts";
import { firstNotBefore } from "../../../../kernel/collections/sorted-list.ts";
import { byCodeUnit } from "../../../../kernel/formats/names.ts";
import type { Instance } from "./scene.ts";

/** The instances that one scope's connections can reach by name. */
export class NameIndex {
  /** Sorted, so that a wildcard's matches lie together. */
  readonly names: string[];
  /** A broken entry, or a lease chosen at run time, may bring a name that is not here. */
  readonly isOpen: boolean;
  readonly #byName = new Map<string, Instance[]>();
  readonly #byWildcard = new Map<string, Instance[]>();

  constructor(instances: Iterable<Instance>, isOpen: boolean) {
    for (const instance of instances) {
      if (instance.name) addTo(this.#byName, instance.name, instance);
    }
    this.names = [...this.#byName.keys()].sort(byCodeUnit);
    this.isOpen = isOpen;
  }

  /** The same list each time, so that it can be a key. */
  matching(target: string): readonly Instance[] {
    if (!target.endsWith("*")) return this.#byName.get(target) ?? [];
    const matches = this.#byWildcard.get(target) ?? this.#startingWith(target.slice(0, -1));
    this.#byWildcard.set(target, matches);
    return matches;
  }

  #startingWith(prefix: string): Instance[] {
    const { names } = this;
    const start = firstNotBefore(names, (name) => name < prefix);
    let end = start;
    while (names[end]?.startsWith(prefix)) end++;
    return names.slice(start, end).flatMap((name) => this.#byName.get(name) ?? []);
  }
}
