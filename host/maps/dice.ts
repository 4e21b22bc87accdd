import { RandomStream } from "../../kernel/mod/random-stream.ts";

/** Seeded choices. Each part of a map has its own dice, so changing one part leaves the rest. */
export class Dice {
  readonly #stream: RandomStream;

  constructor(...name: (string | number)[]) {
    this.#stream = RandomStream.named(...name.map(String));
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.#stream.nextFraction();
  }

  chance(probability: number): boolean {
    return this.#stream.nextFraction() < probability;
  }

  pick<T>(options: readonly T[]): T {
    return options[Math.floor(this.between(0, options.length))];
  }
}
