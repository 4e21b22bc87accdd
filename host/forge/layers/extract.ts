// One builder's layer, in the form that an overlay would have.
import type { EntryOf, OverlayEntry } from "../../../kernel/formats/documents.ts";
import { byCodeUnit, CORE_MOD, namespaceOf } from "../../../kernel/formats/names.ts";
import { type Change, isInstanceId, keyOf } from "../../../kernel/overlays/change.ts";
import { revisedSourceOf } from "../../../kernel/overlays/revision.ts";
import { hashRecord } from "../../packages/hash.ts";
import type { ForgeContext } from "../context.ts";
import { numberOf } from "../editing/ids.ts";
import type { LayerExtract } from "../protocol.ts";
import { type Book, type Holding, idsNeededBy } from "./book.ts";
import { textsIn } from "./texts.ts";

const OP_ORDER = ["place", "modify", "weld", "link", "remove"];
const KEY_ORDER = ["op", "iid", "target", "class", "name", "at", "a", "b"];

function inReadingOrder(a: OverlayEntry, b: OverlayEntry): number {
  const [keyA, keyB] = [keyOf(a), keyOf(b)];
  const byOp = OP_ORDER.indexOf(a.op) - OP_ORDER.indexOf(b.op);
  return byOp || numberOf(keyA) - numberOf(keyB) || byCodeUnit(keyA, keyB);
}

function isMaking({ entry }: Change): boolean {
  return "iid" in entry;
}

/** It goes without whatever of it needs something that is dormant, or that a mod no longer places. */
function inForce(book: Book, entry: OverlayEntry): OverlayEntry[] {
  const isThere = (iid: string): boolean => !isInstanceId(iid) || book.merged(iid) !== undefined;
  // A mod may have removed it too, such as this layer's own export.
  if (entry.op === "remove") return book.beneath(entry.target).some(isMaking) ? [entry] : [];
  if (!("iid" in entry)) return book.merged(keyOf(entry), { holding: undefined }) ? [entry] : [];
  if (idsNeededBy(entry).every(isThere)) return [entry];
  if (entry.op !== "place") return [];
  const { parent, conns = [], ...rest } = entry;
  const kept = conns.filter(({ target }) => isThere(target));
  return [
    {
      ...rest,
      ...(parent && isThere(parent) && { parent }),
      ...(kept.length > 0 && { conns: kept }),
    },
  ];
}

function withIdentityFirst(entry: OverlayEntry): OverlayEntry {
  const leading = KEY_ORDER.filter((key) => key in entry).map((key) => [key, undefined]);
  return { ...Object.fromEntries(leading), ...structuredClone(entry) };
}

function modsUsedBy(context: ForgeContext, builder: string, entries: OverlayEntry[]): string[] {
  const { book, stock, state } = context;
  const placements = entries.filter((entry): entry is EntryOf<"place"> => entry.op === "place");
  const conns = placements.flatMap((entry) => entry.conns ?? []);
  const ports = new Set(conns.flatMap(({ output, input }) => [output, input]));
  const classes = new Set(placements.map((entry) => entry.class));
  const mods = [...classes].flatMap((id) => stock.providersOf(id, ports));
  if (stock.linkProvider && entries.some(({ op }) => op === "link")) mods.push(stock.linkProvider);
  for (const text of textsIn(entries)) {
    const source = stock.defines(text) ? namespaceOf(text) : book.beneath(text).at(0)?.author;
    if (source !== undefined) mods.push(source);
  }
  const isAnchored = placements.some(({ at }) => "reg" in at);
  if (isAnchored && state.baseId) mods.push(namespaceOf(state.baseId));
  const isLoaded = (mod: string): boolean => context.world.modSet.mods.some(({ id }) => id === mod);
  return [...new Set(mods)].filter((mod) => mod !== CORE_MOD && mod !== builder && isLoaded(mod));
}

export function extractLayer(context: ForgeContext, builder: string): LayerExtract {
  const { book, people } = context;
  const entries = [...book.shelfOf(builder).keys]
    .flatMap((key) => inForce(book, (book.get(key) as Holding).entry))
    .sort(inReadingOrder)
    .map(withIdentityFirst);
  const changed = entries.flatMap((entry) => {
    if (entry.op === "place") return entry.parent ?? [];
    return "iid" in entry ? idsNeededBy(entry) : keyOf(entry);
  });
  const authors = entries.flatMap((entry) => ("author" in entry && entry.author) || []);
  const name = people.withId(builder)?.name;
  return {
    source: revisedSourceOf(builder),
    entries,
    uses: modsUsedBy(context, builder, entries).sort(byCodeUnit),
    touches: [...new Set(changed.filter((key) => book.makerOf(key) !== builder))].sort(byCodeUnit),
    credits: [...new Set([...(name ? [name] : []), ...authors])],
    hash: hashRecord(entries),
  };
}
