import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import { MAX_DOCUMENT_BYTES } from "../packages/documents/parse.ts";
import { keyFileText, readKeyFile } from "../packages/signing/key-file.ts";
import { generateKey, type SigningKey } from "../packages/signing/keys.ts";
import { accessing, type Place, readFile, statOf } from "./file-access.ts";

/** Makes a key in a new file that only its owner can read. */
export function createKey(place: Place): SigningKey {
  if (statOf(place)) {
    const message =
      "this file exists already, and a key is never overwritten. Choose another name with --out.";
    throw new InputError([fileError(place.label, "key-exists", message)]);
  }
  const key = generateKey();
  accessing(place.label, "write", () => {
    mkdirSync(dirname(place.path), { recursive: true });
    writeFileSync(place.path, keyFileText(key), { flag: "wx", mode: 0o600, flush: true });
  });
  return key;
}

export function readKey(place: Place): SigningKey {
  if (!statOf(place)) {
    const message =
      "there is no such key file. Make one with `modyard keygen`, or name yours with --key.";
    throw new InputError([fileError(place.label, "not-found", message)]);
  }
  return readKeyFile(place.label, readFile(place, MAX_DOCUMENT_BYTES));
}
