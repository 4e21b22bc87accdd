import { RandomStream } from "../../kernel/mod/random-stream.ts";

/** Random choices. The same name gives the same ones. */
export class Dice {
  readonly name: string;
  readonly #stream: RandomStream;

  constructor(name: string) {
    this.name = name;
    this.#stream = RandomStream.named(name);
  }

  below(count: number): number {
    return Math.floor(this.#stream.nextFraction() * count);
  }

  between(min: number, max: number): number {
    return min + (max - min) * this.#stream.nextFraction();
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  list<Item>(length: number, make: (index: number) => Item): Item[] {
    return Array.from({ length }, (_, index) => make(index));
  }

  bytes(length: number): Uint8Array {
    return Uint8Array.from({ length }, () => this.below(256));
  }
}
