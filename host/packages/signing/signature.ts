// `mod.sig`: an Ed25519 signature over the text of the package's hash.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { parseDocument } from "../documents/parse.ts";
import { jsonBytes } from "../files/text.ts";
import { isPublicKey, isSignedBy, type SigningKey, signText } from "./keys.ts";

export function signatureFile(packageHash: string, key: SigningKey): Uint8Array {
  const signature = signText(packageHash, key);
  return jsonBytes({ format: 1, kind: "signature", publicKey: key.publicKey, signature });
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
  if (isSignedBy(publicKey, packageHash, signature)) return publicKey;
  throw refuse("the signature does not match: the package was changed after it was signed.");
}
