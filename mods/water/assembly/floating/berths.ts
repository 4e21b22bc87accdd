import { Entity } from "modyard/sdk";
import { Launched } from "../generated";
import { Hull } from "./hull";

const BERTHS: i32 = 256;
const PONTOONS_PER_BERTH: i32 = 8;

export function berthsFor(hull: Hull): i32 {
  return (hull.pontoons + PONTOONS_PER_BERTH - 1) / PONTOONS_PER_BERTH;
}

/** Shares what the water can hold up at once equally among the mods that use it, with a share kept for the next. */
export class Berths {
  private readonly taken: Map<u32, i32> = new Map<u32, i32>();
  private total: i32 = 0;

  constructor(launched: Launched) {
    while (launched.next()) this.taken.set(launched.entity.owner, 0);
  }

  hasRoom(thing: Entity, berths: i32 = 1): bool {
    const owner = thing.owner;
    if (!this.taken.has(owner)) return this.total + berths <= BERTHS;
    const share = BERTHS / (this.taken.size + 1);
    return this.taken.get(owner) + berths <= share && this.total + berths <= BERTHS;
  }

  take(thing: Entity, berths: i32): bool {
    if (!this.hasRoom(thing, berths)) return false;
    const owner = thing.owner;
    this.taken.set(owner, berths + (this.taken.has(owner) ? this.taken.get(owner) : 0));
    this.total += berths;
    return true;
  }
}
