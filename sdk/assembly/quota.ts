import { Entity } from "./entity";

/**
 * So many of something for each mod's entities, so that a mod with thousands goes short by itself.
 * Make one in each call. Needs `entity.read`.
 */
export class Quota {
  private readonly taken: Map<u32, i32> = new Map<u32, i32>();

  /** `most` is for each mod. */
  constructor(private readonly most: i32) {}

  /** How many the entity's owner has taken. */
  takenBy(entity: Entity): i32 {
    return this.countOf(entity.owner);
  }

  /** Takes one for the entity's owner. False if it has none left. */
  take(entity: Entity): bool {
    const owner = entity.owner;
    const count = this.countOf(owner);
    if (count >= this.most) return false;
    this.taken.set(owner, count + 1);
    return true;
  }

  @inline private countOf(owner: u32): i32 {
    return this.taken.has(owner) ? this.taken.get(owner) : 0;
  }
}

/** A query's rows come owner by owner. This finds the end of a run, to skip the rest of it. */
export function lastRowOfOwner<Rows>(rows: Rows, row: i32): i32 {
  const owner = rows.at(row).entity.owner;
  let beyond = rows.length;
  while (beyond - row > 1) {
    const middle = (row + beyond) >> 1;
    if (rows.at(middle).entity.owner === owner) row = middle;
    else beyond = middle;
  }
  return row;
}
