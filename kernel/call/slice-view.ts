// Weak, so that a view never keeps a discarded mod's memory alive.
const viewsOf = new WeakMap<Uint8Array, Uint8Array[]>();

/**
 * `whole.subarray(start, start + length)`, remembered under `slot`. A bulk copy needs a view, and
 * each new view is garbage, but a steady system asks for the same ones every tick.
 */
export function sliceView(
  whole: Uint8Array,
  slot: number,
  start: number,
  length: number,
): Uint8Array {
  if (length === whole.length) return whole;
  let views = viewsOf.get(whole);
  if (!views) {
    views = [];
    viewsOf.set(whole, views);
  }
  const known = views[slot];
  if (known?.byteOffset === whole.byteOffset + start && known.length === length) return known;
  views[slot] = whole.subarray(start, start + length);
  return views[slot];
}
