import { Entity } from "./entity";

/**
 * So many of something for each mod's entities, so that a mod with thousands goes short by itself.
 * Make one in each call. Needs `entity.read`.
 */
export class Quota {
  private readonly taken: Map<u32, i32> = new Map<u32, i32>();

  constructor(readonly most: i32) {}

  /** How many the entity's owner has taken. */
  takenBy(entity: Entity): i32 {
    const owner = entity.owner;
    return this.taken.has(owner) ? this.taken.get(owner) : 0;
  }

  /** Takes one for the entity's owner. False if it has none left. */
  take(entity: Entity): bool {
    const owner = entity.owner;
    const count = this.taken.has(owner) ? this.taken.get(owner) : 0;
    if (count >= this.most) return false;
    this.taken.set(owner, count + 1);
    return true;
  }
}
