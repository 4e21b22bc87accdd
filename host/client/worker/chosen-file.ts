import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { fileTooLarge, MAX_ZIP_BYTES } from "../../packages/files/limits.ts";

/** The bytes of a file that the player has dropped or chosen. Throws InputError. */
export async function readChosenFile(
  file: File,
  maxBytes: number,
  advice = "",
): Promise<Uint8Array> {
  if (file.size > maxBytes) throw fileTooLarge(file.name, file.size, maxBytes);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new InputError([fileError(file.name, "unreadable", `it cannot be read.${advice}`)]);
  }
}

export function readZipFile(file: File): Promise<Uint8Array> {
  const advice = " If it is a folder, make a zip of it with `modyard pack`.";
  return readChosenFile(file, MAX_ZIP_BYTES, advice);
}
