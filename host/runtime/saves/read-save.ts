// From a save's sections to checked plain data. It needs no mods.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { listOf, type Shape, under } from "../../../kernel/formats/shapes.ts";
import { PIECES } from "../../../kernel/state/pieces/index.ts";
import { changes } from "../../../kernel/state/pieces/layers.ts";
import {
  dormantRow,
  type RowsByPiece,
  type StateSnapshot,
  worldHeader,
} from "../../../kernel/state/snapshot.ts";
import { quote } from "../../packages/documents/quote.ts";
import type { Sections } from "../stored/container.ts";
import { entryShape } from "../stored/entry-shape.ts";
import { decodeData, readingSection } from "../stored/section-data.ts";
import { type Manifest, manifestShape } from "./manifest.ts";
import { EXACT, splitSections } from "./save-file.ts";

/** `portable` has each piece's rows under its name: see kernel/state/pieces. */
export interface SavedRealm extends Omit<StateSnapshot, "exact"> {
  /** Its own, and what errors call them. */
  source: { sections: Sections; file: string };
}

export interface SavedWorld extends SavedRealm {
  manifest: Manifest;
  /** By ascending number. */
  instances: [number, SavedRealm][];
}

const KNOWN = new Set(["manifest", "world", "dormant", ...PIECES.map(({ name }) => name)]);

/** One that is absent is undefined to its shape. Throws `InputError`. */
export function readSection<Value>(
  sections: Sections,
  file: string,
  section: string,
  shape: Shape<Value>,
): Value {
  const bytes = sections.get(section);
  const value = bytes && decodeData(bytes, { file, section });
  return readingSection({ file, section }, () => shape(value));
}

function rowsOf<Row>(row: Shape<Row>): Shape<Row[]> {
  return (value = []) => listOf(row)(value);
}

const checkedChange: Shape<unknown> = (value) => {
  const row = changes.shape(value);
  under("entry", entryShape, row.entry);
  return row;
};

const checkedDormant: typeof dormantRow = (value) => {
  const dormant = dormantRow(value);
  if (dormant.piece === changes.name) under("row", checkedChange, dormant.row);
  return dormant;
};

function readRealm(sections: Sections, file: string): SavedRealm {
  const unknown = [...sections.keys()].find((name) => !KNOWN.has(name) && !name.startsWith(EXACT));
  if (unknown !== undefined) {
    // Opening it would lose that part at the next save.
    const message = `this save holds ${quote(unknown)}, which this version of Modyard does not know. Update Modyard.`;
    throw new InputError([fileError(file, "newer-format", message)]);
  }
  const world = readSection(sections, file, "world", worldHeader);
  const portable: RowsByPiece = {};
  for (const { name, shape } of PIECES) {
    const row = name === changes.name ? checkedChange : shape;
    portable[name] = readSection(sections, file, name, rowsOf(row));
  }
  const dormant = readSection(sections, file, "dormant", rowsOf(checkedDormant));
  return { world, portable, dormant, source: { sections, file } };
}

/** Throws `InputError`. */
export function readSave(sections: Sections, file: string): SavedWorld {
  const { shared, instances } = splitSections(sections);
  return {
    ...readRealm(shared, file),
    manifest: readSection(shared, file, "manifest", manifestShape),
    instances: instances.map(([number, own]) => [
      number,
      readRealm(own, `${file}, instance ${number}`),
    ]),
  };
}
