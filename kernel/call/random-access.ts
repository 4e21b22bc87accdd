import { RandomStream } from "../mod/random-stream.ts";
import type { Pending, Scope } from "./scope.ts";

/** Draws from a copy of the mod's stream, so that a call that faults has drawn nothing. */
export class RandomAccess implements Pending {
  readonly #scope: Scope;
  readonly #copy = new RandomStream([0, 0, 0, 0]);
  #original: RandomStream | undefined;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  nextFraction(): number {
    if (!this.#original) {
      const { system, mod } = this.#scope;
      this.#original = system.cosmetic ? mod.cosmeticRandom : mod.random;
      this.#copy.state.set(this.#original.state);
      this.#scope.enlist(this);
    }
    return this.#copy.nextFraction();
  }

  commit(): void {
    this.#original?.state.set(this.#copy.state);
  }

  reset(): void {
    this.#original = undefined;
  }
}
