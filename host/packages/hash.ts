import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";

export function hashBytes(bytes: Uint8Array): string {
  return `sha256:${bytesToHex(sha256(bytes))}`;
}

/** JSON can spell half of a surrogate pair, which has no canonical form. */
function withWholeCharacters(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value;
}

/** The hash of a record that has no file: that of its canonical JSON (RFC 8785). */
export function hashRecord(record: object): string {
  const wellFormed: unknown = JSON.parse(JSON.stringify(record, withWholeCharacters));
  return hashBytes(utf8ToBytes(canonicalize(wellFormed) as string));
}
