import { invalid } from "../mod/fault.ts";
import { ABSENT } from "./types.ts";

/** The things of one kind, by name and by handle. */
export class Registry<Item> {
  readonly items: Item[] = [];
  readonly noun: string;
  readonly #byName = new Map<string, Item>();

  constructor(noun: string) {
    this.noun = noun;
  }

  get nextHandle(): number {
    return this.items.length + 1;
  }

  add(name: string, item: Item): void {
    this.items.push(item);
    this.#byName.set(name, item);
  }

  find(name: string): Item | undefined {
    return this.#byName.get(name);
  }

  /** For names that the host supplies. */
  named(name: string): Item {
    const item = this.#byName.get(name);
    if (!item) throw new RangeError(`This world has no ${this.noun} "${name}".`);
    return item;
  }

  /** For handles that a mod supplies. Undefined stands for something whose mod is not loaded. */
  at(handle: number): Item | undefined {
    if (handle === ABSENT) return undefined;
    if (handle > this.items.length) {
      throw invalid(`${handle} is not the handle of any ${this.noun}.`);
    }
    return this.items[handle - 1];
  }
}
