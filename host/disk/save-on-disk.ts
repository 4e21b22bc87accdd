import { InputError } from "../../kernel/formats/diagnostic.ts";
import { SAVE, unpackSave } from "../runtime/saves/save-file.ts";
import type { Sections } from "../runtime/stored/container.ts";
import { type Place, readFile } from "./file-access.ts";
import { goodFileAt } from "./stored-on-disk.ts";
import { removeAbandoned, writeFiles } from "./write-files.ts";

const PREVIOUS = ".previous";

export function previousOf({ path, label }: Place): Place {
  return { path: path + PREVIOUS, label: label + PREVIOUS };
}

/**
 * The save that was there becomes `NAME.previous`, unless it is damaged. At every moment the name
 * holds the old save or the new one, whole. Throws `InputError`, and then nothing has changed.
 */
export function writeSave(place: Place, bytes: Uint8Array): void {
  const previous = previousOf(place);
  const replaced = goodFileAt(SAVE, place);
  for (const one of [place, previous]) removeAbandoned(one);
  const kept: [Place, Uint8Array][] = replaced ? [[previous, replaced]] : [];
  writeFiles([...kept, [place, bytes]]);
}

function hasGoodPrevious(place: Place): boolean {
  try {
    return goodFileAt(SAVE, previousOf(place)) !== undefined;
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
