import { Entity } from "modyard/sdk";
import { firstInTurn } from "../turns";

/** Of each mod's, in a run. */
const MOST_LOOKS: i32 = 48;

/** Things that may need holding up. Each mod's take turns, so that a crowd delays only itself. */
export class Candidates {
  private readonly byOwner: Map<u32, Entity[]> = new Map<u32, Entity[]>();
  // A query gives one mod's things together.
  private lastOwner: u32 = 0;
  private last: Entity[] | null = null;

  add(thing: Entity): void {
    const owner = thing.owner;
    if (this.last === null || owner !== this.lastOwner) {
      if (!this.byOwner.has(owner)) this.byOwner.set(owner, []);
      this.last = this.byOwner.get(owner);
      this.lastOwner = owner;
    }
    (this.last as Entity[]).push(thing);
  }

  /** Those whose turn it is: the first of each mod's, then the second of each, and so on. */
  inTurn(most: i32, dt: f32): Entity[] {
    const lists = this.byOwner.values();
    const chosen: Entity[] = [];
    if (lists.length === 0) return chosen;
    const each = max(min(MOST_LOOKS, most / lists.length), 1);
    const firsts = new Array<i32>(lists.length);
    for (let index = 0; index < lists.length; index++)
      firsts[index] = firstInTurn(lists[index].length, each, dt);
    for (let turn = 0; turn < each; turn++) {
      for (let index = 0; index < lists.length; index++) {
        const list = lists[index];
        if (turn < list.length) chosen.push(list[(firsts[index] + turn) % list.length]);
      }
    }
    return chosen;
  }
}
