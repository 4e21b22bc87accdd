import { RESULT, resultLength, resultPointer } from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Vec3 } from "./vec3";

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

  /**
   * Lets things pass through a part that a fused class carries, or stops them again, as a sliding
   * door does. Needs `physics.force`, and the authority that `breakOff` does.
   */
  export function setSolid(entity: Entity, part: i32, isSolid: bool): void {
    host.bodiesSetSolid(entity.id, part, isSolid);
  }

  /**
   * Hands a body of a kinematic class over to forces, at the speed that it has, or takes it back.
   * Needs `physics.force`, and the authority that `breakOff` does.
   */
  export function setKinematic(entity: Entity, isKinematic: bool): void {
    host.bodiesSetKinematic(entity.id, isKinematic);
  }

  /**
   * Puts everyone in its seats out beside it, flying at up to 15 m/s. Needs `physics.force`, and
   * the authority that `breakOff` does.
   */
  export function throwRiders(entity: Entity, velocity: Vec3): void {
    host.bodiesThrowRiders(entity.id, velocity.x, velocity.y, velocity.z);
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
