// The file that `keygen` writes.
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { ownRecordText, readOwnRecord } from "../documents/own-record.ts";
import { keyFromSecret, type SigningKey } from "./keys.ts";

const KIND = "secret-key";
const MAX_KEY_FILE_BYTES = 1024;
const decoder = new TextDecoder();

export function keyFileText({ publicKey, secret }: SigningKey): string {
  return ownRecordText(KIND, { publicKey, secret: bytesToHex(secret) });
}

/** Whatever its name, so that a key left in a mod's folder is never packed. */
export function isKeyFile(bytes: Uint8Array): boolean {
  return bytes.length <= MAX_KEY_FILE_BYTES && /"kind":\s*"secret-key"/.test(decoder.decode(bytes));
}

/** Its error never quotes the file, which may hold a secret. */
export function readKeyFile(file: string, bytes: Uint8Array): SigningKey {
  const { secret } = readOwnRecord(KIND, file, bytes) ?? {};
  const isSecret = typeof secret === "string" && /^[0-9a-f]{64}$/.test(secret);
  if (isSecret) return keyFromSecret(hexToBytes(secret));
  const message = "this is not a signing key. Make one with `modyard keygen`.";
  throw new InputError([fileError(file, "bad-key", message)]);
}
