import type { OverlayEntry } from "../../../kernel/formats/documents.ts";
import { type Book, type Holding, holdingOf, isSameHolding } from "../layers/book.ts";

export interface Delta {
  key: string;
  before: Holding | undefined;
  after: Holding | undefined;
}

/** Empty lists and tables say nothing, so they are left out, and equal things have equal entries. */
function tidied<Fields extends object>(fields: Fields): Fields {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || (typeof value === "object" && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => !isEmpty(value)),
  ) as Fields;
}

/** An edit under way. It writes in the book, so that checks see the result, until it is rolled back. */
export class Draft {
  readonly book: Book;
  readonly #before = new Map<string, Holding | undefined>();

  constructor(book: Book) {
    this.book = book;
  }

  /** The net effect so far, in the order that keys were first written. */
  get deltas(): Delta[] {
    const all = [...this.#before].map(([key, before]) => ({
      key,
      before,
      after: this.book.get(key),
    }));
    return all.filter(({ before, after }) => !isSameHolding(before, after));
  }

  before(key: string): Holding | undefined {
    return this.#before.has(key) ? this.#before.get(key) : this.book.get(key);
  }

  set(key: string, holding: Holding | undefined): void {
    if (!this.#before.has(key)) this.#before.set(key, this.book.get(key));
    this.book.set(key, holding);
  }

  put(key: string, builder: string, entry: OverlayEntry): void {
    const tidy = tidied(entry.op === "modify" ? { ...entry, set: tidied(entry.set ?? {}) } : entry);
    const isIdle = tidy.op === "modify" && !tidy.set && !tidy.unset;
    this.set(key, isIdle ? undefined : holdingOf(builder, tidy));
  }

  /** Runs something with the book as it was before this edit. */
  asBefore<Result>(read: () => Result): Result {
    const { deltas } = this;
    for (const { key, before } of deltas) this.book.set(key, before);
    try {
      return read();
    } finally {
      for (const { key, after } of deltas) this.book.set(key, after);
    }
  }

  rollBack(): void {
    for (const [key, before] of this.#before) this.book.set(key, before);
    this.#before.clear();
  }
}
