import type { Noun } from "../piece.ts";

/** One way in which an opened world is not the world that was saved. */
export interface Difference {
  mod?: string;
  /** Stable and kebab-case, such as `field-added`. */
  kind: string;
  text: string;
}

/** A crafted save could otherwise make a report as long as itself. */
const MAX_DIFFERENCES = 1000;

/** Gathers differences, and says each only once. */
export class Findings {
  readonly #found = new Map<string, { mod: string; kind: string; say: Noun; count: number }>();

  get differences(): Difference[] {
    return [...this.#found.values()].map(({ mod, kind, say, count }) => {
      const text = count === 0 ? say[0] : `${count} ${say[count === 1 ? 0 : 1]}`;
      return { mod, kind, text };
    });
  }

  note(mod: string, kind: string, text: string): void {
    this.tally(mod, kind, [text, text], 0);
  }

  /** `say` follows the count: "placement is new." */
  tally(mod: string, kind: string, say: Noun, count = 1): void {
    const key = `${mod} ${kind} ${say[0]}`;
    const known = this.#found.get(key);
    if (known) known.count += count;
    else if (this.#found.size < MAX_DIFFERENCES) this.#found.set(key, { mod, kind, say, count });
  }
}
