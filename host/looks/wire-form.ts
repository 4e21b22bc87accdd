// A look as bytes, which name wear and patterns by their places in the lock's id table.
// docs/looks.md has the layout.
import {
  ADULT_HEIGHT_M,
  BLEND_SHAPES,
  MAX_FACE_MORPHS,
  MAX_TINTS,
  MAX_WORN_ITEMS,
} from "../../kernel/formats/anatomy.ts";
import { WireError } from "../net/wire/wire-error.ts";
import { hashRecord } from "../packages/hash.ts";
import { BODY_MORPHS, FACE_PRESETS, type Look, presetOf, type WornItem } from "./look.ts";

const STEPS = 255;
const UNSET_TINT = 255;
const NO_PATTERN = 0xffff_ffff;
const HEIGHT_SPAN_M = ADULT_HEIGHT_M.most - ADULT_HEIGHT_M.least;

const stepOf = (fraction: number): number => Math.round(fraction * STEPS);
const littleEndian = (value: number): number[] =>
  [0, 8, 16, 24].map((shift) => (value >>> shift) & 0xff);

/** Every id in the look must be in the table. */
export function encodeLook({ body, outfit }: Look, ids: readonly string[]): Uint8Array {
  const indexOf = (id: string): number => {
    const index = ids.indexOf(id);
    if (index < 0) throw new Error(`The id table has no ${id}.`);
    return index;
  };
  const sliders = BLEND_SHAPES.map((name, index) => [
    index,
    stepOf(body.face.morphs?.[name] ?? 0),
  ]).filter(([, step]) => step > 0);
  const items = outfit.items.map(({ wear, tints = [], pattern }) => [
    ...littleEndian(indexOf(wear)),
    ...Array.from({ length: MAX_TINTS }, (_, channel) => tints[channel] ?? UNSET_TINT),
    ...littleEndian(pattern === undefined ? NO_PATTERN : indexOf(pattern)),
  ]);
  return Uint8Array.from([
    ...BODY_MORPHS.map((name) => stepOf(body.morphs[name])),
    stepOf((body.heightM - ADULT_HEIGHT_M.least) / HEIGHT_SPAN_M),
    body.skin,
    ...littleEndian(FACE_PRESETS.indexOf(presetOf(body))),
    sliders.length,
    ...sliders.flat(),
    items.length,
    ...items.flat(),
  ]);
}

class LookReader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  byte(): number {
    if (this.#at === this.#bytes.length) throw new WireError("Its look is cut short.");
    return this.#bytes[this.#at++];
  }

  fraction(): number {
    return this.byte() / STEPS;
  }

  index(): number {
    return (this.byte() | (this.byte() << 8) | (this.byte() << 16) | (this.byte() << 24)) >>> 0;
  }

  /** A count, and then that many. */
  list<Item>(most: number, nouns: string, read: () => Item): Item[] {
    const length = this.byte();
    if (length > most) throw new WireError(`Its look has ${length} ${nouns}; the most is ${most}.`);
    return Array.from({ length }, read);
  }

  finish(): void {
    if (this.#at < this.#bytes.length) throw new WireError("Its look has bytes left over.");
  }
}

function entryOf(table: readonly string[], index: number, noun: string): string {
  if (index < table.length) return table[index];
  throw new WireError(`Its look names ${noun} ${index}, but there are only ${table.length}.`);
}

function readFace(reader: LookReader): Look["body"]["face"] {
  const preset = entryOf(FACE_PRESETS, reader.index(), "face");
  const sliders = reader.list(MAX_FACE_MORPHS, "face sliders", (): [string, number] => [
    entryOf(BLEND_SHAPES, reader.byte(), "face slider"),
    reader.fraction(),
  ]);
  const moved = sliders.filter(([, value]) => value > 0);
  return moved.length === 0 ? { preset } : { preset, morphs: Object.fromEntries(moved) };
}

function readItem(reader: LookReader, ids: readonly string[]): WornItem {
  const item: WornItem = { wear: entryOf(ids, reader.index(), "id") };
  const channels = Array.from({ length: MAX_TINTS }, () => reader.byte());
  const tints = channels.slice(0, [...channels, UNSET_TINT].indexOf(UNSET_TINT));
  if (tints.length > 0) item.tints = tints;
  const pattern = reader.index();
  if (pattern !== NO_PATTERN) item.pattern = entryOf(ids, pattern, "id");
  return item;
}

/** Its ids may be of any kind until `Wardrobe.fit` has seen them. Throws only `WireError`. */
export function decodeLook(bytes: Uint8Array, ids: readonly string[]): Look {
  const reader = new LookReader(bytes);
  const [masc, weight, muscle, proportions] = BODY_MORPHS.map(() => reader.fraction());
  const heightM = ADULT_HEIGHT_M.least + (reader.byte() * HEIGHT_SPAN_M) / STEPS;
  const skin = reader.byte();
  const face = readFace(reader);
  const items = reader.list(MAX_WORN_ITEMS, "items", () => readItem(reader, ids));
  reader.finish();
  const morphs = { masc, weight, muscle, proportions };
  return { body: { base: "mpfb2", heightM, morphs, skin, face }, outfit: { items } };
}

/** A look's name: the hash of the record that any peer decodes from its bytes, under any lock. */
export function hashLook(look: Look): string {
  const ids = look.outfit.items.flatMap(({ wear, pattern }) => [wear, pattern ?? wear]);
  return hashRecord(decodeLook(encodeLook(look, ids), ids));
}
