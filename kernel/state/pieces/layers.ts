// What has been done to the layers since the world began. Shipped entries come from the mods.
import type { OverlayEntry } from "../../formats/documents.ts";
import { must, oneOf, optional, record, whole } from "../../formats/shapes.ts";
import { type Change, keyOf, LAYERS } from "../../overlays/change.ts";
import type { LayerStack } from "../../overlays/layer-stack.ts";
import type { Piece } from "../piece.ts";
import { anyObject, name, tick } from "../value-shapes.ts";

export interface ChangeRow extends Omit<Change, "serial"> {
  /** How many changes were added before it. */
  number: number;
}

/** A shipped entry, named so that it can be found after its file has been edited. */
interface UndoneRow {
  source: string;
  op: string;
  key: string;
  /** How many of the file's earlier entries have the same `op` and key. */
  nth: number;
}

/** Past this, the order of a weld would not be a small integer. */
export const MAX_CHANGE_NUMBER = 0x3000_0000;

const countsByAuthor = (): Map<string, number> => new Map();
const namesByStack = new WeakMap<LayerStack, Map<string, [UndoneRow, Change]>>();

function textOf({ source, op, key, nth }: UndoneRow): string {
  return `${source} ${op} ${key} ${nth}`;
}

function shippedByName(layers: LayerStack): Map<string, [UndoneRow, Change]> {
  const named = namesByStack.get(layers) ?? new Map<string, [UndoneRow, Change]>();
  if (namesByStack.has(layers)) return named;
  for (const change of layers.shipped) {
    const row = { source: change.source, op: change.entry.op, key: keyOf(change.entry), nth: 0 };
    while (named.has(textOf(row))) row.nth++;
    named.set(textOf(row), [row, change]);
  }
  namesByStack.set(layers, named);
  return named;
}

function classIn(entry: OverlayEntry): string | undefined {
  if (entry.op === "modify") return entry.set?.class;
  return entry.op === "place" ? entry.class : undefined;
}

export const changes: Piece<ChangeRow> = {
  name: "changes",
  noun: ["layer entry", "layer entries"],
  shape: record<ChangeRow>({
    number: whole(0, MAX_CHANGE_NUMBER),
    layer: oneOf(...LAYERS),
    holder: optional(name),
    author: name,
    source: name,
    tick,
    // Whoever reads a file checks this against the overlay schema.
    entry: anyObject<OverlayEntry>(),
  }),
  save: ({ layers }) =>
    layers.edits.added.map(({ serial, ...change }) => ({
      number: serial - layers.shipped.length,
      ...change,
    })),
  restore(row, opening) {
    const { number, ...change } = row;
    const { layers, mods, vocabulary } = opening.state;
    const classId = classIn(change.entry);
    const counts = opening.scratch(countsByAuthor);
    const count = counts.get(change.author) ?? 0;
    if (classId !== undefined && !vocabulary.classes.find(classId)) {
      opening.setAside(row, opening.blame(classId, change.author));
    } else if (count >= (mods.find(change.author)?.limits.placements ?? 0)) {
      opening.setAside(row, [change.author]);
    } else {
      const serial = layers.shipped.length + number;
      must(!layers.has(serial), "the only change with its number");
      counts.set(change.author, count + 1);
      layers.restore({ serial, ...change });
    }
  },
};

export const undone: Piece<UndoneRow> = {
  name: "undone",
  shape: record<UndoneRow>({ source: name, op: name, key: name, nth: whole() }),
  save({ layers }) {
    const serials = new Set(layers.edits.undone);
    const named = serials.size > 0 ? [...shippedByName(layers).values()] : [];
    return named.filter(([, { serial }]) => serials.has(serial)).map(([row]) => row);
  },
  restore(row, opening) {
    const { layers } = opening.state;
    const [, change] = shippedByName(layers).get(textOf(row)) ?? [];
    if (change) layers.undo(change);
    else opening.setAside(row, opening.blame(row.source));
  },
};
