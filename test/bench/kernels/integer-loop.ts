// A tight integer loop: xorshift feeding an FNV-style hash.
export function run(steps: i32): f64 {
  let state: u32 = 2463534242;
  let hash: u32 = 2166136261;
  for (let step = 0; step < steps; step++) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    hash = (hash ^ state) * 16777619;
  }
  return hash;
}
