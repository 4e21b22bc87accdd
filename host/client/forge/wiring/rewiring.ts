// Laying the cables reads every wire, so an edit that can change none of them is spared it.
import type { Feed, ThingView } from "../../../forge/protocol.ts";

interface Known {
  /** All of it that a cable can depend on, but for its place. */
  text: string;
  /** It has wires, or a name by which they may reach it. */
  isWirable: boolean;
}

function knownOf({ class: classId, scope, owner, builder, name, conns = [] }: ThingView): Known {
  const text = JSON.stringify([classId, scope, owner, builder, name, conns]);
  return { text, isWirable: name !== undefined || conns.length > 0 };
}

export class Rewiring {
  readonly #known = new Map<string, Known>();
  /** Every target that a wire has had. */
  readonly #targets = new Set<string>();

  /** Takes in a feed, and says whether the cables may now differ. */
  isIn({ isFresh, things, gone }: Pick<Feed, "isFresh" | "things" | "gone">): boolean {
    if (isFresh) for (const table of [this.#known, this.#targets]) table.clear();
    for (const { target } of things.flatMap(({ conns = [] }) => conns)) this.#targets.add(target);
    const matters = [
      ...gone.map((iid) => this.#replace(iid, undefined)),
      ...things.map((thing) => this.#replace(thing.iid, knownOf(thing))),
    ];
    return isFresh || matters.includes(true);
  }

  #replace(iid: string, now: Known | undefined): boolean {
    const was = this.#known.get(iid);
    if (now) this.#known.set(iid, now);
    else this.#known.delete(iid);
    if (was?.text === now?.text) return false;
    return this.#targets.has(iid) || was?.isWirable === true || now?.isWirable === true;
  }
}
