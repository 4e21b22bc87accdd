// The forge's own rules. They look only at what an edit comes to, so they are the same for a
// placement, a paste, an assistant's proposal and an undo.

import { withCommas } from "../../../kernel/formats/figures.ts";
import { isInstanceId } from "../../../kernel/overlays/change.ts";
import { quote } from "../../packages/documents/quote.ts";
import { type Access, accessTo, mayBuildFor, type Rights, whyNotPlace } from "../access.ts";
import type { ForgeContext } from "../context.ts";
import { type Holding, idsNeededBy } from "../layers/book.ts";
import type { Shelf } from "../layers/shelf.ts";
import { Refusal } from "../refusal.ts";
import type { Delta, Draft } from "./draft.ts";

/** As JSON. They keep saves, feeds and exported files within their own limits. */
const MAX_ENTRY_BYTES = 48 * 1024;
const MAX_LAYER_BYTES = 4 * 1024 * 1024;

function accessToHeld(rights: Rights, holding: Holding | undefined): Access {
  const builder = holding?.builder;
  return accessTo(rights, {
    builder,
    owner: holding && "iid" in holding.entry ? holding.builder : "",
  });
}

export function requireAccess(rights: Rights, key: string, holding: Holding | undefined): void {
  const access = accessToHeld(rights, holding);
  if ("why" in access) throw new Refusal("read-only", access.why, key);
}

/** A mission gives back what it borrowed as it was, which would lose the edit. */
export function isLent({ state }: ForgeContext, key: string): boolean {
  const travellers = state.trips.all.flatMap((trip) => trip.travellers);
  const isAway = travellers.some(({ rows }) => rows.entities?.[0].instanceIds?.[0] === key);
  return isAway || state.sessions.leaseholdersOf(key).size > 0;
}

export function requireFree(context: ForgeContext, key: string): void {
  if (isLent(context, key))
    throw new Refusal("busy", "A mission is using this. Try again after it.", key);
}

/** What it is welded, linked or parented to. Those can no longer be changed without regard to it. */
function fixturesOf({ entry }: Holding): string[] {
  return idsNeededBy(entry.op === "place" ? { ...entry, conns: [] } : entry);
}

export function checkRights(context: ForgeContext, rights: Rights, delta: Delta): void {
  const { key, before, after } = delta;
  // Whoever changed the town may always put it back.
  const isTakenBack = before && !after && mayBuildFor(rights, before.builder);
  if (before && !isTakenBack) requireAccess(rights, key, before);
  if (!after) return;
  requireAccess(rights, key, after);
  const { entry } = after;
  const listing = entry.op === "place" ? context.stock.classes.get(entry.class) : undefined;
  const why = listing && whyNotPlace(rights, listing);
  if (why) throw new Refusal("read-only", why, key);
  const held = before ? fixturesOf(before) : [];
  for (const end of fixturesOf(after)) {
    if (!held.includes(end)) requireAccess(rights, end, context.book.get(end));
  }
}

/** A layer leans on no other builder's, so each can be changed, cleared or exported by itself. */
export function checkReach({ book, people }: ForgeContext, { key, after }: Delta): void {
  if (!after) return;
  const { builder, entry } = after;
  for (const iid of idsNeededBy(entry)) {
    const maker = book.makerOf(iid);
    if (maker === undefined || maker === builder) continue;
    const [one, other] = [builder, maker].map((id) => people.withId(id)?.name ?? "you");
    const cause = `A thing built by ${one} cannot be wired or joined to one built by ${other}`;
    const message = `${cause}. Build both in one person's layer.`;
    throw new Refusal("out-of-scope", message, key);
  }
  for (const { target } of (entry.op === "place" && entry.conns) || []) {
    if (!isInstanceId(target) || book.makerOf(target) || !book.merged(target)) continue;
    const cause = `A wire reaches only things in its own layer, and ${quote(target)} is part of the world`;
    const message = `${cause}. Place one of your own.`;
    throw new Refusal("out-of-scope", message, key);
  }
}

/** One that is over already, because the world has lowered it, may still shrink or stay. */
export function checkBudget({ book, settings }: ForgeContext, draft: Draft): void {
  const { deltas } = draft;
  const long = deltas.find(({ after }) => after && after.bytes > MAX_ENTRY_BYTES);
  if (long) {
    const message = `One thing's wires and keyvalues may come to at most ${MAX_ENTRY_BYTES / 1024} KB.`;
    throw new Refusal("over-budget", message, long.key);
  }
  const gauges: [noun: string, limit: number, read: (shelf: Shelf) => number][] = [
    ["entities", settings.maxEntities, ({ entities }) => entities],
    ["wires", settings.maxWires, ({ wires }) => wires],
    [
      "welds, links and changes to the town",
      settings.maxEntities,
      ({ keys, entities }) => keys.size - entities,
    ],
    ["bytes", MAX_LAYER_BYTES, ({ bytes }) => bytes],
  ];
  for (const builder of new Set(deltas.flatMap(({ after }) => after?.builder ?? []))) {
    for (const [noun, limit, read] of gauges) {
      const used = (): number => read(book.shelfOf(builder));
      if (used() <= limit || used() <= draft.asBefore(used)) continue;
      const message = `That would make ${withCommas(used())} ${noun}, and the budget is ${withCommas(limit)}. Remove some first.`;
      throw new Refusal("over-budget", message);
    }
  }
}
