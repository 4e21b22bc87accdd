import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";

const PUBLIC_KEY_PREFIX = "ed25519:";

export interface SigningKey {
  /** `ed25519:` and 64 hex digits. */
  publicKey: string;
  secret: Uint8Array;
}

export function isPublicKey(text: unknown): text is string {
  return typeof text === "string" && /^ed25519:[0-9a-f]{64}$/.test(text);
}

export function publicKeyBytes(publicKey: string): Uint8Array {
  return hexToBytes(publicKey.slice(PUBLIC_KEY_PREFIX.length));
}

export function keyFromSecret(secret: Uint8Array): SigningKey {
  return { publicKey: PUBLIC_KEY_PREFIX + bytesToHex(ed25519.getPublicKey(secret)), secret };
}

export function generateKey(): SigningKey {
  return keyFromSecret(ed25519.utils.randomSecretKey());
}
