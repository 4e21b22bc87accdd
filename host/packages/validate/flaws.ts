import type { Shape } from "../documents/check-shape.ts";
import { parentPointer } from "../documents/pointer.ts";

/** The places in a file whose shape is wrong. */
export class Flaws {
  readonly #at = new Set<string>();
  readonly #around = new Set<string>();
  /** Keys that do not belong. They spoil nothing around them. */
  readonly strays = new Set<string>();

  constructor({ problems, complete }: Pick<Shape, "problems" | "complete">) {
    if (!complete) this.#at.add("");
    for (const { code, pointer, lacking } of problems) {
      const isStray = code === "unknown-key" || code === "retired-key";
      if (isStray) this.strays.add(pointer);
      if (!isStray || lacking !== undefined) this.#add(lacking ?? pointer);
    }
  }

  #add(pointer: string): void {
    this.#at.add(pointer);
    for (let outer = pointer; outer !== ""; ) {
      outer = parentPointer(outer);
      this.#around.add(outer);
    }
  }

  /** Whether the value, or one that holds it, is wrong as a whole. */
  covers(pointer: string): boolean {
    for (let outer = pointer; outer !== ""; outer = parentPointer(outer)) {
      if (this.#at.has(outer)) return true;
    }
    return this.#at.has("");
  }

  touches(pointer: string): boolean {
    return this.#at.size > 0 && (this.#around.has(pointer) || this.covers(pointer));
  }
}

export const NO_FLAWS = new Flaws({ problems: [], complete: true });
