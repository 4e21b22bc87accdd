import { Entity, Quota } from "modyard/sdk";
import { Blaze, Combustible } from "../generated";

/**
 * Only things that carry `fire:blaze` cost anything. Each mod's entities may have so many at once,
 * and the last places are kept for those with the better reason.
 */
export enum Reason {
  Warm = 64,
  Hot = 112,
  Lit = 144,
}

export class Admissions {
  private readonly places: Quota = new Quota(Reason.Lit);
  private readonly admitted: Set<u32> = new Set<u32>();

  /** `blazes` is any query of all that carry it. */
  static of<Rows>(blazes: Rows): Admissions {
    const admissions = new Admissions();
    for (let row = 0; row < blazes.length; row++) admissions.note(blazes.at(row).entity);
    return admissions;
  }

  has(entity: Entity): bool {
    return this.admitted.has(entity.id);
  }

  /** True if it carries `fire:blaze`, whether it did before or not. */
  admit(entity: Entity, reason: Reason): bool {
    if (this.has(entity)) return true;
    if (!this.hasRoom(entity, reason) || !Combustible.isOn(entity)) return false;
    Blaze.addTo(entity);
    this.note(entity);
    return true;
  }

  hasRoom(entity: Entity, reason: Reason): bool {
    return this.places.takenBy(entity) < reason;
  }

  private note(entity: Entity): void {
    this.places.take(entity);
    this.admitted.add(entity.id);
  }
}
