// A quick 32-bit mix. It notices accidents, and is no defence against someone who wants a collision.

const double = new Float64Array(1);
const single = new Float32Array(double.buffer);
const halves = new Int32Array(double.buffer);

/** With either argument fixed it is one to one, so a single changed word always shows. */
export function mix(sum: number, word: number): number {
  const product = Math.imul(sum ^ word, 0x9e37_79b1);
  return product ^ (product >>> 15);
}

export function mixNumber(sum: number, value: number): number {
  double[0] = value;
  return mix(mix(sum, halves[0]), halves[1]);
}

export function mixNumbers(sum: number, values: ArrayLike<number>): number {
  let mixed = sum;
  for (let index = 0; index < values.length; index++) mixed = mixNumber(mixed, values[index]);
  return mixed;
}

export function mixFloats(sum: number, values: Float32Array): number {
  let mixed = sum;
  for (let index = 0; index < values.length; index++) {
    single[0] = values[index];
    mixed = mix(mixed, halves[0]);
  }
  return mixed;
}

export function mixBytes(sum: number, bytes: Uint8Array): number {
  let mixed = mix(sum, bytes.length);
  for (let index = 0; index < bytes.length; index++) mixed = mix(mixed, bytes[index]);
  return mixed;
}

export function mixText(sum: number, text: string): number {
  let mixed = mix(sum, text.length);
  for (let index = 0; index < text.length; index++) mixed = mix(mixed, text.charCodeAt(index));
  return mixed;
}
