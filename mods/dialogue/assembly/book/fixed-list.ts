/** The items follow the length, aligned for the widest. */
const HEADER_BYTES: usize = 8;

/** An array that the collector never walks. It holds numbers or unmanaged objects, and checks no index. */
@unmanaged
export class FixedList<Item> {
  length!: i32;

  /** Its items have yet to be set. */
  static sized<Item>(length: i32): FixedList<Item> {
    const list = changetype<FixedList<Item>>(heap.alloc(HEADER_BYTES + length * sizeof<Item>()));
    list.length = length;
    return list;
  }

  @inline get(index: i32): Item {
    return load<Item>(changetype<usize>(this) + index * sizeof<Item>(), HEADER_BYTES);
  }

  @inline set(index: i32, item: Item): void {
    store<Item>(changetype<usize>(this) + index * sizeof<Item>(), item, HEADER_BYTES);
  }

  free(): void {
    heap.free(changetype<usize>(this));
  }
}
