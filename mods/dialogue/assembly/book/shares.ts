/** Divides something scarce among mods, so that a few greedy ones still leave each other a little. */
export class Shares {
  private readonly used: Map<u32, i64> = new Map<u32, i64>();
  private total: i64 = 0;

  /** Past `common` in all, a mod may have only `least`. Past twice that, none may have more. */
  constructor(
    private readonly most: i64,
    private readonly common: i64,
    private readonly least: i64,
  ) {}

  admits(author: u32): bool {
    if (this.total >= 2 * this.common) return false;
    return this.usedBy(author) < (this.total < this.common ? this.most : this.least);
  }

  add(author: u32, amount: i64): void {
    this.used.set(author, this.usedBy(author) + amount);
    this.total += amount;
  }

  private usedBy(author: u32): i64 {
    return this.used.has(author) ? this.used.get(author) : 0;
  }
}
