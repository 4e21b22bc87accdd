// Rules read documents through views. A view hides every key whose shape is wrong, so a rule can
// trust the types of what is left, and one mistake neither stops the pass nor causes more messages.
import type { ParsedFile } from "../documents/parse.ts";
import { childPointer, isRecord } from "../documents/pointer.ts";
import { NO_FLAWS } from "./flaws.ts";
import { type CheckedFile, Place } from "./place.ts";
import type { Report } from "./report.ts";

type ItemOf<List> = NonNullable<List> extends readonly (infer Item)[] ? Item : never;

/** An object in a file. */
export class View<T> extends Place {
  /** The keys that are well formed all the way down. */
  readonly value: Partial<T>;
  readonly #raw: Record<string, unknown>;

  constructor(file: CheckedFile, pointer: string, raw: unknown) {
    super(file, pointer);
    this.#raw = isRecord(raw) ? raw : {};
    const isWhole = file.flaws.strays.size === 0 && this.isSound();
    this.value = (isWhole ? this.#raw : this.#soundKeys()) as Partial<T>;
  }

  #soundKeys(): Record<string, unknown> {
    const { flaws } = this.file;
    const kept = Object.entries(this.#raw).filter(([key]) => {
      const pointer = childPointer(this.pointer, key);
      return !flaws.touches(pointer) && !flaws.strays.has(pointer);
    });
    return Object.fromEntries(kept);
  }

  /** Whether the author wrote no such key, not even a misspelt or malformed one. */
  lacks(key: keyof T & string): boolean {
    return this.value[key] === undefined && this.isSound(`/${key}`);
  }

  /** The object under a key, which is empty if there is none. */
  child<K extends keyof T & string>(key: K): View<NonNullable<T[K]>> {
    return new View(this.file, `${this.pointer}/${key}`, this.#raw[key]);
  }

  /** The objects in a list, even if some of them are malformed. */
  items<K extends keyof T & string>(key: K): View<ItemOf<T[K]>>[] {
    const list = this.#raw[key];
    const pointer = `${this.pointer}/${key}`;
    if (!Array.isArray(list) || this.file.flaws.covers(pointer)) return [];
    return list.map((item, index) => new View(this.file, `${pointer}/${index}`, item));
  }

  /** The well-formed entries of the table under a key, each with its pointer. */
  entries<K extends keyof T & string>(
    key: K,
  ): [name: string, value: NonNullable<T[K]>[keyof NonNullable<T[K]>], pointer: string][] {
    const table = Object.entries(this.child(key).value);
    return table.map(([name, value]) => [name, value as never, childPointer(`/${key}`, name)]);
  }
}

/** A view of a file whose shape has already passed. */
export function viewOf<T>(source: ParsedFile<T>, report: Report): View<T> {
  return new View({ source, flaws: NO_FLAWS, report }, "", source.value);
}
