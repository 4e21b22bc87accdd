const NOTHING: readonly never[] = [];

/** Things that fall due at a tick. It relies on being asked about every tick. */
export class Calendar<Item> {
  size = 0;
  readonly #byTick = new Map<number, Set<Item>>();

  add(tick: number, item: Item): void {
    const items = this.#byTick.get(tick) ?? new Set<Item>();
    this.#byTick.set(tick, items);
    if (!items.has(item)) this.size++;
    items.add(item);
  }

  delete(tick: number, item: Item): void {
    const items = this.#byTick.get(tick);
    if (items?.delete(item)) this.size--;
    if (items?.size === 0) this.#byTick.delete(tick);
  }

  /** Removes what is due, and gives it in the order that it was added. */
  take(tick: number): readonly Item[] {
    const items = this.#byTick.get(tick);
    if (!items) return NOTHING;
    this.#byTick.delete(tick);
    this.size -= items.size;
    return [...items];
  }

  /** By tick, then in the order added. */
  entries(): [tick: number, item: Item][] {
    const days = [...this.#byTick].sort(([a], [b]) => a - b);
    return days.flatMap(([tick, items]) => [...items].map((item): [number, Item] => [tick, item]));
  }
}
