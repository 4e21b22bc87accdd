import { Scratch } from "./boundary/scratch";

/**
 * The numbers of a `floats` field. Reading the field gives a copy, so set the field again after
 * changing them. It lasts as a `Vec3` does.
 */
@final
@unmanaged
export class Floats {
  private count!: i32;

  /** For a field, give the `length` that its document does. */
  static zeros(length: i32): Floats {
    if (length < 0 || length > 0x100000) throw new RangeError("That is too many floats.");
    const floats = Floats.allocate(length);
    memory.fill(floats.start, 0, 4 * length);
    return floats;
  }

  /** @internal */
  static loadFrom(address: usize, length: i32): Floats {
    const floats = Floats.allocate(length);
    memory.copy(floats.start, address, 4 * length);
    return floats;
  }

  @inline private static allocate(length: i32): Floats {
    const floats = changetype<Floats>(Scratch.allocate(4 + 4 * length));
    floats.count = length;
    return floats;
  }

  /** How many numbers there are. */
  @inline get length(): i32 {
    return this.count;
  }

  /** An index out of range is a fault. */
  @inline get(index: i32): f32 {
    return load<f32>(this.addressOf(index));
  }

  /** Changes this copy alone. */
  @inline set(index: i32, value: f32): void {
    store<f32>(this.addressOf(index), value);
  }

  /** @internal */
  storeAt(address: usize, length: i32): void {
    if (length !== this.length) throw new RangeError(`This field holds ${length} floats.`);
    memory.copy(address, this.start, 4 * length);
  }

  @inline private get start(): usize {
    return changetype<usize>(this) + 4;
  }

  @inline private addressOf(index: i32): usize {
    if ((index as u32) >= (this.length as u32)) throw new RangeError("There is no such float.");
    return this.start + 4 * index;
  }
}
