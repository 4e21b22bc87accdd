// From a request to the edit that it asks for.
import type { OverlayEntry } from "../../../kernel/formats/documents.ts";
import { counted } from "../../../kernel/formats/figures.ts";
import { revisedSourceOf } from "../../../kernel/overlays/revision.ts";
import { keysOf, valueAt } from "../../packages/documents/pointer.ts";
import { quote } from "../../packages/documents/quote.ts";
import { checkEntryShapes } from "../../packages/validate/overlays/check-excerpt.ts";
import type { ForgeContext } from "../context.ts";
import { idsNeededBy } from "../layers/book.ts";
import type { Group } from "../protocol.ts";
import { Refusal } from "../refusal.ts";
import type { Writer } from "./desk.ts";
import { fold } from "./fold.ts";
import { isLocalId, localIdsIn, slugOf, withIds } from "./ids.ts";
import { labelOf } from "./labels.ts";
import { problemOf } from "./validate.ts";

/** Any layer would do, since only the form of its ids matters. */
const ANY_SOURCE = revisedSourceOf("builder_1");
const ID_KEY = /\/(?:target|parent|a|b)$/;

/** Refuses entries that are not well formed. They keep their local ids. */
export function checkShapes(entries: readonly OverlayEntry[]): void {
  const locals = [...localIdsIn(entries).keys()];
  const standIns = new Map(locals.map((local) => [local, ANY_SOURCE + local]));
  const problems = checkEntryShapes(ANY_SOURCE, withIds(entries, standIns)).map((diagnostic) => {
    const { message, ...problem } = problemOf(diagnostic);
    const position = Number(keysOf(diagnostic.pointer)[1]) + 1;
    const place = entries.length > 1 && position ? `Entry ${position}: ` : "";
    const value = valueAt({ entries }, diagnostic.pointer);
    const isUnmade = isLocalId(value) && !standIns.has(value) && ID_KEY.test(diagnostic.pointer);
    const unmade = `Nothing in this group is ${quote(value)}. A thing that is already there goes by its full id.`;
    return { ...problem, message: place + (isUnmade ? unmade : message) };
  });
  if (problems.length > 0) throw new Refusal(problems);
}

export function requireBuilder({ people }: ForgeContext, id: string): void {
  if (!people.withId(id)) throw new Refusal("unknown-builder", "Nobody has built under that id.");
}

/** Another builder's name may stay on a copy of their work. Anything else gives way to the asker's. */
function authorOf(context: ForgeContext, { agent }: Group, name: string, claimed?: string): string {
  if (agent === undefined)
    return context.people.builders.find((one) => one.name === claimed)?.name ?? name;
  const id = context.settings.kids ? "" : agent.replace(/[^\w.-]+/g, "-");
  return `agent:${id || "assistant"}`;
}

export function groupWriter(context: ForgeContext, group: Group, verb?: string): Writer {
  return (draft, seat, mint) => {
    const { book } = draft;
    const { into: builder = seat.id } = group;
    if (builder !== seat.id) requireBuilder(context, builder);
    if (group.entries.length === 0)
      throw new Refusal("nothing-to-do", "This group has no entries.");
    checkShapes(group.entries);
    const made = new Map<string, string>();
    for (const [local, entry] of localIdsIn(group.entries)) {
      // A join goes in the layer of what it joins.
      const [maker = builder] =
        entry.op === "place" ? [] : idsNeededBy(entry).flatMap((end) => book.makerOf(end) ?? []);
      made.set(local, mint.next(maker, entry.op === "place" ? slugOf(entry.class) : entry.op));
    }
    const entries = withIds(group.entries, made).map((entry) =>
      "iid" in entry
        ? { ...entry, author: authorOf(context, group, seat.name, entry.author) }
        : entry,
    );
    const plain = labelOf(book, entries).replace(/^\w+/, (own) => verb ?? own);
    const label = group.agent === undefined ? plain : `${plain} (${authorOf(context, group, "")})`;
    fold(draft, builder, entries);
    const isRemoval = builder === seat.id && entries.every(({ op }) => op === "remove");
    return { label, made, builder, isRemoval };
  };
}

export function revertWriter(iids: readonly string[]): Writer {
  return (draft) => {
    for (const iid of iids) {
      if (!draft.book.get(iid) || draft.book.makerOf(iid)) {
        throw new Refusal(
          "nothing-to-do",
          "This is not something of the world's that has been changed.",
          iid,
        );
      }
    }
    for (const iid of iids) draft.set(iid, undefined);
    return {
      label: `Put back ${counted(iids.length, "thing")}`,
      isRemoval: true,
    };
  };
}

export function clearWriter(context: ForgeContext, wanted: string | undefined): Writer {
  return (draft, seat) => {
    const builder = wanted ?? seat.id;
    if (builder !== seat.id) requireBuilder(context, builder);
    const keys = [...draft.book.shelfOf(builder).keys];
    if (keys.length === 0) throw new Refusal("nothing-to-do", "There is nothing to clear.");
    for (const key of keys) draft.set(key, undefined);
    const whose = builder === seat.id ? "my" : `${context.people.withId(builder)?.name}’s`;
    return { label: `Clear ${whose} work`, isRemoval: true };
  };
}
