import { ACT_KINDS, type Play } from "../report.ts";

export type ActKind = (typeof ACT_KINDS)[number];

/** What there was to try, and how much of it was reached. */
export class Tally {
  readonly #isDone = new Map(ACT_KINDS.map((kind) => [kind, new Map<string, boolean>()]));

  found(kind: ActKind, name: string): void {
    if (!this.#of(kind).has(name)) this.#of(kind).set(name, false);
  }

  done(kind: ActKind, name: string): void {
    this.#of(kind).set(name, true);
  }

  missed(kind: ActKind): string[] {
    return [...this.#of(kind)].filter(([, isDone]) => !isDone).map(([name]) => name);
  }

  counts(): Play["acts"] {
    const entries = ACT_KINDS.map((kind) => {
      const found = this.#of(kind).size;
      return [kind, { found, done: found - this.missed(kind).length }];
    });
    return Object.fromEntries(entries);
  }

  #of(kind: ActKind): Map<string, boolean> {
    return this.#isDone.get(kind) as Map<string, boolean>;
  }
}
