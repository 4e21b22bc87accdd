import { RESULT, resultLength, resultPointer } from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";

/** An entity's parts as a whole. A part is a position in its class's `parts`. */
export namespace bodies {
  /**
   * Puts a slow body to sleep where it is, until it is touched or pushed. It is for things that the
   * mod holds up with pushes, which would otherwise never sleep. Needs `physics.force`.
   */
  export function rest(entity: Entity): void {
    host.bodiesRest(entity.id);
  }

  /** Breaks every joint of the part. Needs `physics.force`. */
  export function breakOff(entity: Entity, part: i32): void {
    host.bodiesBreakOff(entity.id, part);
  }

  /** Breaking what this is false for is a fault, unless it has gone. */
  export function mayBreak(entity: Entity): bool {
    return host.bodiesMayBreak(entity.id);
  }

  /** Those that have broken off. `massKg` changes when this does. Needs `physics.query`. */
  export function looseParts(entity: Entity): i32[] {
    host.bodiesLooseParts(entity.id, RESULT);
    const parts = new Array<i32>(resultLength());
    memory.copy(parts.dataStart, resultPointer(), 4 * parts.length);
    return parts;
  }
}
