// The standard library's sort: short blocks, bounds checks and an indirect call per comparison.
export function run(count: i32): f64 {
  const values = new Int32Array(count);
  let state: u32 = 1;
  for (let i = 0; i < count; i++) {
    state = state * 1664525 + 1013904223;
    values[i] = i32(state >> 8);
  }
  values.sort((a, b) => a - b);
  let checksum: u32 = 0;
  for (let i = 0; i < count; i++) checksum = checksum * 31 + values[i];
  return checksum;
}
