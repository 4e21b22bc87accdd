import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const PUBLIC_KEY_PREFIX = "ed25519:";

export interface SigningKey {
  /** `ed25519:` and 64 hex digits. */
  publicKey: string;
  secret: Uint8Array;
}

export function isPublicKey(text: unknown): text is string {
  return typeof text === "string" && /^ed25519:[0-9a-f]{64}$/.test(text);
}

function publicKeyBytes(publicKey: string): Uint8Array {
  return hexToBytes(publicKey.slice(PUBLIC_KEY_PREFIX.length));
}

export function keyFromSecret(secret: Uint8Array): SigningKey {
  return { publicKey: PUBLIC_KEY_PREFIX + bytesToHex(ed25519.getPublicKey(secret)), secret };
}

export function generateKey(): SigningKey {
  return keyFromSecret(ed25519.utils.randomSecretKey());
}

/** 128 hex digits. */
export function signText(text: string, { secret }: SigningKey): string {
  return bytesToHex(ed25519.sign(utf8ToBytes(text), secret));
}

/** The key and the signature must be well formed. */
export function isSignedBy(publicKey: string, text: string, signature: string): boolean {
  // The default rules, ZIP 215, admit small-order keys, under which one signature fits any text.
  return ed25519.verify(hexToBytes(signature), utf8ToBytes(text), publicKeyBytes(publicKey), {
    zip215: false,
  });
}
