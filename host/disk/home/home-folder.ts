// The folder in which Modyard keeps what it has had from hubs, for all of a user's worlds.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { type Fields, record, ShapeError } from "../../../kernel/formats/shapes.ts";
import { ownRecordText, readOwnRecord } from "../../packages/documents/own-record.ts";
import { MAX_DOCUMENT_BYTES } from "../../packages/documents/parse.ts";
import { hashBytes } from "../../packages/hash.ts";
import { type Place, readFile, statOf } from "../file-access.ts";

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

export function recordText<Value extends object>(
  { kind }: RecordKind<Value>,
  value: Value,
): string {
  return ownRecordText(kind, value);
}

/** Undefined if it is absent. Throws InputError. */
export function readRecord<Value>(of: RecordKind<Value>, place: Place): Value | undefined {
  if (!statOf(place)) return undefined;
  const fields = readOwnRecord(of.kind, place.label, readFile(place, MAX_DOCUMENT_BYTES));
  try {
    return record(of.fields)(fields);
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    const message = `this file is damaged. Restore it, or delete it to forget ${of.loss}.`;
    throw new InputError([fileError(place.label, "damaged-file", message)]);
  }
}
