// Trying a build: sending a thing an input, and making things anew. Neither changes a layer.
import { whyNotFire } from "../../kernel/io/host-firing.ts";
import { quote } from "../packages/documents/quote.ts";
import type { Rights } from "./access.ts";
import type { ForgeContext } from "./context.ts";
import { isFromCatalogue } from "./editing/kids.ts";
import { isLent, requireAccess, requireFree } from "./editing/permission.ts";
import type { AskOf } from "./protocol.ts";
import { Refusal } from "./refusal.ts";

function requireThing(context: ForgeContext, rights: Rights, iid: string): void {
  if (context.book.merged(iid)?.entry.op !== "place") {
    throw new Refusal("unknown-instance", `There is no thing ${quote(iid)}.`, iid);
  }
  requireAccess(rights, iid, context.book.get(iid));
  requireFree(context, iid);
}

export function fire(context: ForgeContext, rights: Rights, ask: AskOf<"fire">): void {
  const { iid, input, value = null } = ask;
  const { world, state } = context;
  requireThing(context, rights, iid);
  if (input === "AddOutput") {
    throw new Refusal("unsupported", "That would make a wire that nobody could see or undo.", iid);
  }
  if (rights.isKids && !isFromCatalogue(context, value)) {
    throw new Refusal("kids", "In this world an input carries no typed text.", iid);
  }
  const entity = state.instances.withId(iid)?.entity;
  if (entity === undefined) {
    throw new Refusal("not-there", "It has been destroyed, or has yet to appear.", iid);
  }
  const why = whyNotFire(state, { entity, input, value });
  if (why) throw new Refusal("unknown-input", why, iid);
  world.queueInput({ kind: "fire-input", entity, input, value });
}

/** Gives how many will be made anew. */
export function restart(context: ForgeContext, rights: Rights, { iids }: AskOf<"restart">): number {
  const { book, world } = context;
  for (const iid of iids ?? []) requireThing(context, rights, iid);
  const own = rights.builder === undefined ? [] : [...book.shelfOf(rights.builder).keys];
  const isOwnThing = (key: string): boolean =>
    book.get(key)?.entry.op === "place" && !isLent(context, key);
  const keys = [...new Set(iids ?? own.filter(isOwnThing))];
  if (keys.length > 0) world.queueInput({ kind: "place-afresh", keys });
  return keys.length;
}
