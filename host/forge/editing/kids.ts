// The kids' setting: everything that one child can make another read comes from the catalogue.
import type { OverlayEntry } from "../../../kernel/formats/documents.ts";
import { keyOf } from "../../../kernel/overlays/change.ts";
import { own } from "../../packages/documents/pointer.ts";
import type { ForgeContext } from "../context.ts";
import type { Holding } from "../layers/book.ts";
import { isByName } from "../layers/shelf.ts";
import { Refusal } from "../refusal.ts";

const SHORT_NUMBER = /^-?\d{1,3}(?:\.\d{1,2})?$/;

/** Whether any text in it is a document's id, a thing's, a voice or a small number. */
export function isFromCatalogue(context: ForgeContext, value: unknown): boolean {
  const { stock, book } = context;
  if (typeof value === "object" && value !== null) {
    return Object.values(value).every((one) => isFromCatalogue(context, one));
  }
  if (typeof value !== "string" || value === "" || value === "*") return true;
  return (
    stock.defines(value) ||
    stock.voices.has(value) ||
    SHORT_NUMBER.test(value) ||
    !!book.merged(value)
  );
}

/** Each piece of free text in an entry, as the sentence that refuses it and a mark to know it by. */
function* freeTextIn(context: ForgeContext, entry: OverlayEntry): Iterable<[string, unknown]> {
  const fields = entry.op === "modify" ? entry.set : entry.op === "place" && entry;
  if (!fields) return;
  const placed = context.book.merged(keyOf(entry))?.entry;
  const keyvalues =
    placed?.op === "place" ? context.stock.classes.get(placed.class)?.keyvalues : {};
  if (fields.name !== undefined) yield ["things have no names", fields.name];
  if ("origin" in fields) yield ['things have no "origin"', fields.origin];
  for (const [name, value] of Object.entries(fields.kv ?? {})) {
    const isDefault = value === own(keyvalues, name)?.default;
    if (!isDefault && !isFromCatalogue(context, value))
      yield [`"${name}" takes no typed text`, value];
  }
  for (const { target, input, param } of fields.conns ?? []) {
    if (isByName(target)) yield ["a wire goes to one thing, and not to a name", target];
    if (!isFromCatalogue(context, param)) yield ["a wire carries no typed text", param];
    if (input === "AddOutput") yield ["a wire cannot make other wires", input];
    if (target.startsWith("!") && target !== "!self" && !isKnownInput(context, input)) {
      yield ["a wire sends only inputs that something takes", input];
    }
  }
}

function isKnownInput({ surroundings }: ForgeContext, input: string): boolean {
  return surroundings.classes.portNames().has(input);
}

/** What the entry held before the setting was turned on may stay. */
export function checkForKids(
  context: ForgeContext,
  before: Holding | undefined,
  after: Holding,
): void {
  const marks = (holding: Holding): [string, string][] =>
    [...freeTextIn(context, holding.entry)].map(([rule, text]) => [
      JSON.stringify([rule, text]),
      rule,
    ]);
  const earlier = new Map(before && marks(before));
  const [, rule] = marks(after).find(([mark]) => !earlier.has(mark)) ?? [];
  if (!rule) return;
  const message = `In this world ${rule}. Choose from the catalogue instead.`;
  throw new Refusal("kids", message, keyOf(after.entry));
}
