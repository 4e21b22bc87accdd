import { firstNotBefore } from "../../../kernel/collections/sorted-list.ts";

/** Which keys have changed since a reader last looked. It keeps nothing for any one reader. */
export class Journal {
  /** Counts the changes. */
  revision = 0;
  #log: [revision: number, key: string][] = [];
  readonly #latest = new Map<string, number>();

  get size(): number {
    return this.#latest.size;
  }

  note(key: string): void {
    this.#latest.set(key, ++this.revision);
    this.#log.push([this.revision, key]);
    if (this.#log.length <= 2 * this.#latest.size) return;
    this.#log = this.#log.filter(([revision, one]) => this.#latest.get(one) === revision);
  }

  /** No reader will be told of it. */
  forget(key: string): void {
    this.#latest.delete(key);
  }

  /** Each key once, at its latest change. */
  *since(revision: number): Iterable<[revision: number, key: string]> {
    const log = this.#log;
    for (let at = firstNotBefore(log, ([one]) => one <= revision); at < log.length; at++) {
      if (this.#latest.get(log[at][1]) === log[at][0]) yield log[at];
    }
  }
}
