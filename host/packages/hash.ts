import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";

export function hashBytes(bytes: Uint8Array): string {
  return `sha256:${bytesToHex(sha256(bytes))}`;
}

/** The hash of a record that has no file: that of its canonical JSON (RFC 8785). */
export function hashRecord(record: object): string {
  return hashBytes(utf8ToBytes(canonicalize(record) as string));
}
