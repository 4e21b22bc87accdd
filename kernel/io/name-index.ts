import { firstNotBefore } from "../collections/sorted-list.ts";
import { byCodeUnit } from "../formats/names.ts";

export interface Named {
  name: string;
  entity: number;
}

export function byNameThenEntity(a: Named, b: Named): number {
  return byCodeUnit(a.name, b.name) || a.entity - b.entity;
}

function isNamed(name: string, pattern: string): boolean {
  return pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
}

/** So many are put straight in their places, which is quicker than comparing all the rest. */
const FEW = 16;

/** The names in one scope, sorted, so that a wildcard costs only as much as it matches. */
export class NameIndex {
  readonly #sorted: Named[] = [];
  /** Sorted in when next needed, so that placing or renaming a whole town is one sort. */
  readonly #unsorted = new Map<number, Named>();

  add(named: Named): void {
    this.#unsorted.set(named.entity, named);
  }

  delete(named: Named): void {
    if (!this.#unsorted.delete(named.entity)) this.#sorted.splice(this.#firstAfter(named) - 1, 1);
  }

  /** The first match of `name` or `name*`, by name and then entity, that follows `after`. */
  next(pattern: string, after?: Named): Named | undefined {
    if (this.#unsorted.size > 0) this.#sortIn();
    const stem = pattern.endsWith("*") ? pattern.slice(0, -1) : pattern;
    const found = this.#sorted[this.#firstAfter(after ?? { name: stem, entity: 0 })];
    return found && isNamed(found.name, pattern) ? found : undefined;
  }

  #sortIn(): void {
    const isFew = this.#unsorted.size <= FEW;
    for (const added of this.#unsorted.values()) {
      this.#sorted.splice(isFew ? this.#firstAfter(added) : this.#sorted.length, 0, added);
    }
    this.#unsorted.clear();
    if (!isFew) this.#sorted.sort(byNameThenEntity);
  }

  #firstAfter(named: Named): number {
    return firstNotBefore(this.#sorted, (other) => byNameThenEntity(other, named) <= 0);
  }
}
