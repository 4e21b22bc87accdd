import { world } from "modyard/sdk";

/**
 * Where this run's turn starts among `length` things, if each run takes the next `each` of them. Go on
 * from there, wrapping round.
 */
export function firstInTurn(length: i32, each: i32, dt: f32): i32 {
  if (length <= each) return 0;
  const run = (world.tick() / (Mathf.round(60 * dt) as u32)) as u64;
  return ((run * each) % length) as i32;
}
