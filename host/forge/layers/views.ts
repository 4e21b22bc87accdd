import { NO_ENTITY } from "../../../kernel/entities/entity-store.ts";
import { CORE_MOD, isBuilderId } from "../../../kernel/formats/names.ts";
import { scopeOf } from "../../../kernel/io/instances.ts";
import type { ForgeContext } from "../context.ts";
import type { Feed, JoinView, ThingView } from "../protocol.ts";

/** Well inside what a hosted world will send as one reply. */
const MAX_PAGE_LENGTH = 128 * 1024;

export function viewOf(
  { book, state }: ForgeContext,
  iid: string,
  instead?: { holding: undefined },
): ThingView | JoinView | undefined {
  const merged = book.merged(iid, instead);
  if (!merged) return undefined;
  const { entry, origin } = merged;
  // What has been accepted into the world is no longer its builder's alone.
  const isAccepted = isBuilderId(origin.author) && origin.layer !== "personal";
  const owned = {
    iid,
    owner: isAccepted ? CORE_MOD : origin.author,
    builder: book.get(iid)?.builder,
    author: entry.author,
  };
  if (entry.op !== "place") {
    const { reset, ...join } = entry;
    return { ...join, ...owned };
  }
  const pose = book.poseOf(merged);
  if (!pose) return undefined;
  const { op, at, reset, ...placement } = entry;
  const entity = state.instances.withId(iid)?.entity ?? NO_ENTITY;
  const scope = scopeOf(origin.author, origin.layer);
  return { ...placement, ...owned, entity, pose, scope };
}

/** As many views as fit in one reply. */
export class Page implements Pick<Feed, "things" | "joins" | "gone"> {
  readonly things: ThingView[] = [];
  readonly joins: JoinView[] = [];
  readonly gone: string[] = [];
  #length = 0;

  get count(): number {
    return this.things.length + this.joins.length + this.gone.length;
  }

  get isFull(): boolean {
    return this.#length >= MAX_PAGE_LENGTH;
  }

  add(iid: string, view: ThingView | JoinView | undefined): void {
    const text = JSON.stringify(view ?? iid);
    this.#length += text.length;
    // A copy without its unset keys, so that it is the same alone as over a socket.
    const list: unknown[] = !view ? this.gone : "op" in view ? this.joins : this.things;
    list.push(JSON.parse(text));
  }
}
