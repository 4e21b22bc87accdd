// Whatever grows with a stranger's documents is done in small steps, each with an estimate of its
// fuel, and waits for a later tick once this one's share has gone.
import { world } from "modyard/sdk";

const SHARE_FUEL: i32 = 800_000;

/** One value read from the catalogue, with the building of its pointer. */
export const READ_FUEL: i32 = 5000;

let spentFuel: i32 = 0;
let spentAtTick: u32 = 0;

export namespace effort {
  export function isLeft(): bool {
    const tick = world.tick();
    if (tick !== spentAtTick) spentFuel = 0;
    spentAtTick = tick;
    return spentFuel < SHARE_FUEL;
  }

  export function spend(fuel: i32): void {
    spentFuel += fuel;
  }
}
