import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import { SAVE, unpackSave } from "../runtime/saves/save-file.ts";
import { type Sections, verifyStored } from "../runtime/stored/container.ts";
import { type Place, readFile, removeAbandoned, statOf, writeFiles } from "./file-access.ts";

const PREVIOUS = ".previous";

function previousOf({ path, label }: Place): Place {
  return { path: path + PREVIOUS, label: label + PREVIOUS };
}

/** Its bytes if it is a good save, and nothing if it is absent or damaged. Throws if it is neither. */
function goodSaveAt(place: Place): Uint8Array | undefined {
  if (!statOf(place)?.isFile()) return undefined;
  const bytes = readFile(place, SAVE.maxBytes);
  try {
    verifyStored(SAVE, bytes, place.label);
    return bytes;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [{ code, message }] = error.diagnostics;
    if (code === "damaged-file" || code === "invalid-data") return undefined;
    const refusal = `${message} It will not be overwritten: save under another name.`;
    throw new InputError([fileError(place.label, code, refusal)]);
  }
}

/** Before a long run, so that its end is not lost to a mistyped name. Throws `InputError`. */
export function checkSavePlace(place: Place): void {
  if (statOf(place)?.isFile() === false) {
    throw new InputError([
      fileError(place.label, "cannot-write", "cannot write this: it is not a file."),
    ]);
  }
  goodSaveAt(place);
}

/**
 * The save that was there becomes `NAME.previous`, unless it is damaged. At every moment the name
 * holds the old save or the new one, whole. Throws `InputError`, and then nothing has changed.
 */
export function writeSave(place: Place, bytes: Uint8Array): void {
  const previous = previousOf(place);
  const replaced = goodSaveAt(place);
  for (const one of [place, previous]) removeAbandoned(one);
  const kept: [Place, Uint8Array][] = replaced ? [[previous, replaced]] : [];
  writeFiles([...kept, [place, bytes]]);
}

function hasGoodPrevious(place: Place): boolean {
  try {
    return goodSaveAt(previousOf(place)) !== undefined;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Throws `InputError`. */
export function readSaveFile(place: Place): Sections {
  try {
    return unpackSave(readFile(place, SAVE.maxBytes), place.label);
  } catch (error) {
    if (!(error instanceof InputError) || !hasGoodPrevious(place)) throw error;
    const [problem] = error.diagnostics;
    const message = `${problem.message} The save before it is whole, in ${previousOf(place).label}.`;
    throw new InputError([{ ...problem, message }]);
  }
}
