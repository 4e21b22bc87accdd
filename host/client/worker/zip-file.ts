import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { fileTooLarge, MAX_ZIP_BYTES } from "../../packages/files/limits.ts";

/** The bytes of a file that the player has dropped or chosen. Throws InputError. */
export async function readZipFile(file: File): Promise<Uint8Array> {
  if (file.size > MAX_ZIP_BYTES) throw fileTooLarge(file.name, file.size, MAX_ZIP_BYTES);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    const message = "it cannot be read. If it is a folder, make a zip of it with `modyard pack`.";
    throw new InputError([fileError(file.name, "unreadable", message)]);
  }
}
