// Small JSON files that only Modyard writes, such as keys and signatures. They have no schema, and
// their format is their own, not the documents'.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { newerFormatText } from "../../../kernel/formats/migrations.ts";
import { jsonText } from "../files/text.ts";
import { parseDocument } from "./parse.ts";

const FORMAT = 1;

export function ownRecordText(kind: string, fields: object): string {
  return jsonText({ format: FORMAT, kind, ...fields });
}

/** Its other keys, or undefined if it is not of that kind. Throws InputError for a newer format. */
export function readOwnRecord(
  kind: string,
  file: string,
  bytes: Uint8Array,
): Record<string, unknown> | undefined {
  const { format, kind: found, ...fields } = Object(parseDocument(file, bytes).parsed?.value);
  if (found !== kind) return undefined;
  if (Number.isInteger(format) && format > FORMAT) {
    throw new InputError([fileError(file, "newer-format", newerFormatText(kind, format, FORMAT))]);
  }
  return format === FORMAT ? fields : undefined;
}
