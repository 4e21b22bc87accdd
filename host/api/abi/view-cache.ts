const SLOTS = 256;
/** So that two lists in steady use rarely keep evicting each other. */
const WAYS = 4;

type ViewType<View> = new (buffer: ArrayBufferLike, pointer: number, length: number) => View;

/** Views of one buffer. They are garbage to make, and a steady system uses the same few every tick. */
export class ViewCache<View> {
  readonly #type: ViewType<View>;
  readonly #buffer: ArrayBufferLike;
  readonly #views: (View | undefined)[] = new Array(SLOTS).fill(undefined);
  // Kept apart, because asking a view for these is slow.
  readonly #pointers = new Uint32Array(SLOTS);
  readonly #lengths = new Int32Array(SLOTS).fill(-1);
  #evictions = 0;

  constructor(type: ViewType<View>, buffer: ArrayBufferLike) {
    this.#type = type;
    this.#buffer = buffer;
  }

  /** The range has been checked. */
  at(pointer: number, length: number): View {
    const first = (Math.imul(pointer ^ (length << 7), 0x9e37_79b1) >>> 24) & -WAYS;
    for (let slot = first; slot < first + WAYS; slot++) {
      if (this.#lengths[slot] === length && this.#pointers[slot] === pointer) {
        return this.#views[slot] as View;
      }
    }
    this.#evictions = (this.#evictions + 1) % WAYS;
    const slot = first + this.#evictions;
    const view = new this.#type(this.#buffer, pointer, length);
    this.#views[slot] = view;
    this.#pointers[slot] = pointer;
    this.#lengths[slot] = length;
    return view;
  }
}
