import { firstNotBefore } from "../collections/sorted-list.ts";
import { byOwnerThenClass, type Group } from "./group.ts";

/** Groups by owner, then class. It stays sorted, because a mod can make a new group every tick. */
export class GroupList {
  readonly items: Group[] = [];

  add(group: Group): void {
    this.items.splice(this.#positionOf(group), 0, group);
  }

  /** The group is in the list. */
  remove(group: Group): void {
    this.items.splice(this.#positionOf(group), 1);
  }

  #positionOf(group: Group): number {
    return firstNotBefore(this.items, (other) => byOwnerThenClass(other, group) < 0);
  }
}
