import { Entity } from "./entity";
import * as host from "./generated/host";

/** Needs `damage.deal`. The world's rules decide whether a player or a character is hurt. */
export namespace damage {
  /** `instigator` is the player whose doing it is, such as the one who holds the tool. */
  export function deal(
    entity: Entity,
    joules: f32,
    part: i32 = 0,
    instigator: Entity = Entity.NONE,
  ): void {
    host.damageDeal(entity.id, part, joules, instigator.id);
  }

  /** Damaging what this is false for is a fault, unless it has gone. */
  export function mayDeal(entity: Entity): bool {
    return host.damageMayDeal(entity.id);
  }
}
