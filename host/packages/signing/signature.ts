// `mod.sig`: an Ed25519 signature over the text of the package's hash.

import { utf8ToBytes } from "@noble/hashes/utils.js";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { ownRecordText, readOwnRecord } from "../documents/own-record.ts";
import { isPublicKey, isSignedBy, type SigningKey, signText } from "./keys.ts";

const KIND = "signature";

export function signatureFile(packageHash: string, key: SigningKey): Uint8Array {
  const signature = signText(packageHash, key);
  return utf8ToBytes(ownRecordText(KIND, { publicKey: key.publicKey, signature }));
}

/** The public key that signed the package. Throws InputError if the signature does not hold. */
export function verifiedSigner(file: string, bytes: Uint8Array, packageHash: string): string {
  const refuse = (cause: string): InputError => {
    const message = `${cause} Get a fresh copy of the package or, if it is yours, run \`modyard sign\` again.`;
    return new InputError([fileError(file, "bad-signature", message)]);
  };
  const { publicKey, signature } = readOwnRecord(KIND, file, bytes) ?? {};
  const isSignature = typeof signature === "string" && /^[0-9a-f]{128}$/.test(signature);
  if (!isPublicKey(publicKey) || !isSignature) {
    throw refuse("this is not a signature file.");
  }
  if (isSignedBy(publicKey, packageHash, signature)) return publicKey;
  throw refuse("the signature does not match: the package was changed after it was signed.");
}
