// The folder in which Modyard keeps what it has had from hubs, for all of a user's worlds.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { newerFormatText } from "../../../kernel/formats/migrations.ts";
import { type Fields, must, record, ShapeError } from "../../../kernel/formats/shapes.ts";
import { MAX_DOCUMENT_BYTES, parseDocument } from "../../packages/documents/parse.ts";
import { jsonText } from "../../packages/files/text.ts";
import { hashBytes } from "../../packages/hash.ts";
import { type Place, readFile, statOf } from "../file-access.ts";

const FORMAT = 1;
const NAME_DIGITS = 32;

export function inHome(...names: string[]): Place {
  const path = resolve(process.env.MODYARD_HOME || join(homedir(), ".modyard"), ...names);
  return { path, label: path };
}

export function hexOf(hash: string): string {
  return hash.slice(hash.indexOf(":") + 1);
}

/** A file's name for text that could not be one. */
export function nameFor(text: string): string {
  return hexOf(hashBytes(utf8ToBytes(text))).slice(0, NAME_DIGITS);
}

/** A kind of small JSON file that only Modyard writes. */
export interface RecordKind<Value> {
  kind: string;
  fields: Fields<Value>;
  /** What is lost by deleting one. */
  loss: string;
}

export function recordText<Value>({ kind }: RecordKind<Value>, value: Value): string {
  return jsonText({ format: FORMAT, kind, ...value });
}

/** Undefined if it is absent. Throws InputError. */
export function readRecord<Value>(of: RecordKind<Value>, place: Place): Value | undefined {
  if (!statOf(place)) return undefined;
  const { parsed } = parseDocument(place.label, readFile(place, MAX_DOCUMENT_BYTES));
  const { format, kind, ...rest } = Object(parsed?.value);
  if (kind === of.kind && format > FORMAT) {
    const message = newerFormatText(kind, format, FORMAT);
    throw new InputError([fileError(place.label, "newer-format", message)]);
  }
  try {
    must(kind === of.kind && format === FORMAT, of.kind);
    return record(of.fields)(rest);
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    const message = `this file is damaged. Restore it, or delete it to forget ${of.loss}.`;
    throw new InputError([fileError(place.label, "damaged-file", message)]);
  }
}
