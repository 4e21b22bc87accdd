// What may be written over by a save or a recording.
import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import { type StoredKind, verifyStored } from "../runtime/stored/container.ts";
import { accessing, type Place, readFile, statOf } from "./file-access.ts";
import { replaceableAt } from "./write-files.ts";

/** Its bytes if it is a good one, and nothing if it is absent or damaged. Throws if it is neither. */
export function goodFileAt(stored: StoredKind, place: Place): Uint8Array | undefined {
  if (!statOf(place)?.isFile()) return undefined;
  const bytes = readFile(place, stored.maxBytes);
  try {
    verifyStored(stored, bytes, place.label);
    return bytes;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [{ code, message }] = error.diagnostics;
    if (code === "damaged-file" || code === "invalid-data") return undefined;
    const refusal = `${message} It will not be overwritten: give another name.`;
    throw new InputError([fileError(place.label, code, refusal)]);
  }
}

/** Before a long run, so that its end is not lost to a mistyped name. Throws `InputError`. */
export function checkPlaceFor(stored: StoredKind, place: Place): void {
  replaceableAt(place);
  let folder = dirname(place.path);
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  accessing(place.label, "write", () => accessSync(folder, constants.W_OK));
  goodFileAt(stored, place);
}
