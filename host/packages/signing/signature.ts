// `mod.sig`: an Ed25519 signature over the text of the package's hash.
import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { parseDocument } from "../documents/parse.ts";
import { jsonBytes } from "../files/text.ts";
import { isPublicKey, publicKeyBytes, type SigningKey } from "./keys.ts";

export function signatureFile(packageHash: string, { publicKey, secret }: SigningKey): Uint8Array {
  const signature = bytesToHex(ed25519.sign(utf8ToBytes(packageHash), secret));
  return jsonBytes({ format: 1, kind: "signature", publicKey, signature });
}

/** The public key that signed the package. Throws InputError if the signature does not hold. */
export function verifiedSigner(file: string, bytes: Uint8Array, packageHash: string): string {
  const refuse = (cause: string): InputError => {
    const message = `${cause} Get a fresh copy of the package or, if it is yours, run \`modyard sign\` again.`;
    return new InputError([fileError(file, "bad-signature", message)]);
  };
  const { format, kind, publicKey, signature }: Record<string, unknown> = Object(
    parseDocument(file, bytes).parsed?.value,
  );
  if (kind === "signature" && typeof format === "number" && format > 1) {
    const message = `this signature has format ${format}, and this Modyard reads format 1. Update Modyard.`;
    throw new InputError([fileError(file, "newer-format", message)]);
  }
  const isSignature = typeof signature === "string" && /^[0-9a-f]{128}$/.test(signature);
  if (format !== 1 || kind !== "signature" || !isPublicKey(publicKey) || !isSignature) {
    throw refuse("this is not a signature file.");
  }
  const message = utf8ToBytes(packageHash);
  // The default rules, ZIP 215, admit small-order keys, under which one signature fits any package.
  if (
    ed25519.verify(hexToBytes(signature), message, publicKeyBytes(publicKey), { zip215: false })
  ) {
    return publicKey;
  }
  throw refuse("the signature does not match: the package was changed after it was signed.");
}
