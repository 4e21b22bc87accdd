import type { Item } from "./item.ts";
import type { Ledger } from "./ledger.ts";

/** The items of a source that lists all it has each time. One that it leaves out has gone. */
export class KeyedItems<Key, Value extends { item: Item }> {
  readonly #ledger: Ledger;
  readonly #entries = new Map<Key, { value: Value; round: number }>();
  #round = 0;
  #kept = 0;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  find(key: Key): Value | undefined {
    return this.#entries.get(key)?.value;
  }

  /** Gives what has that key, and keeps it through the next sweep. */
  keep(key: Key): Value | undefined {
    const entry = this.#entries.get(key);
    if (entry && entry.round !== this.#round) {
      entry.round = this.#round;
      this.#kept++;
    }
    return entry?.value;
  }

  add(key: Key, value: Value): Value {
    this.#entries.set(key, { value, round: this.#round });
    this.#kept++;
    return value;
  }

  /** Removes those that have been neither added nor kept since the last sweep. */
  sweep(): void {
    if (this.#kept < this.#entries.size) {
      for (const [key, { value, round }] of this.#entries) {
        if (round === this.#round) continue;
        this.#ledger.remove(value.item);
        this.#entries.delete(key);
      }
    }
    this.#round++;
    this.#kept = 0;
  }
}
