import * as host from "./generated/host";
import { Vec3 } from "./vec3";

const F32_STEPS: f64 = 16777216;

/** Seeded by the world and the mod, so every run draws the same. `Math.random` uses it too. */
export namespace random {
  /** From 0 up to but not including 1. */
  export function next(): f32 {
    // Rounding to the nearest f32 could give 1.
    return (floor(host.randomNext() * F32_STEPS) / F32_STEPS) as f32;
  }

  /** Evenly spread from `low` to `high`. */
  export function between(low: f32, high: f32): f32 {
    return low + (high - low) * next();
  }

  /** A whole number from 0 to `count - 1`. */
  export function below(count: i32): i32 {
    return (host.randomNext() * count) as i32;
  }

  /** True that share of the time, from 0 to 1. */
  export function chance(probability: f32): bool {
    return host.randomNext() < probability;
  }

  /** A unit vector, with every direction as likely. */
  export function direction(): Vec3 {
    const y = between(-1, 1);
    const angleRad = between(0, 2 * Mathf.PI);
    const radius = Mathf.sqrt(1 - y * y);
    return new Vec3(radius * Mathf.cos(angleRad), y, radius * Mathf.sin(angleRad));
  }
}
