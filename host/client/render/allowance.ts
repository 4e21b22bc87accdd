/** An amount of something that each mod may use, so that none can take another's share. */
export class Allowance {
  readonly #perMod: number;
  readonly #used = new Map<string, number>();

  constructor(perMod: number) {
    this.#perMod = perMod;
  }

  left(mod: string): number {
    return this.#perMod - (this.#used.get(mod) ?? 0);
  }

  /** Takes all of `amount` or none. */
  take(mod: string, amount = 1): boolean {
    if (!(amount <= this.left(mod))) return false;
    this.#used.set(mod, (this.#used.get(mod) ?? 0) + amount);
    return true;
  }

  giveBack(mod: string, amount = 1): void {
    this.#used.set(mod, (this.#used.get(mod) ?? 0) - amount);
  }

  reset(): void {
    this.#used.clear();
  }
}
