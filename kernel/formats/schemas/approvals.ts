import { CONTENT_ID, MOD_ID } from "../grammar.ts";
import {
  choice,
  list,
  matching,
  object,
  optional,
  required,
  text,
  wholeNumber,
} from "./building-blocks.ts";
import { fileHeader, prose } from "./envelope.ts";
import { hash } from "./identifiers.ts";
import { version } from "./mod.ts";

export const publicKey = matching("ed25519:[0-9a-f]{64}", '"ed25519:" and 64 hex digits');
const signature = matching("[0-9a-f]{128}", "128 hex digits");

export const keyRotation = object({
  from: required(publicKey, "The key that is retired."),
  to: required(publicKey, "The key that replaces it."),
  fromSig: required(signature, "By the old key."),
  toSig: required(signature, "By the new key."),
});

const approval = object({
  hash: required(hash, "Of the exact bytes that were judged. For a mod, its package hash."),
  id: required(matching(`${MOD_ID}|${CONTENT_ID}`, "a mod's id or a document's"), "What it is."),
  version: optional(version, "For a mod."),
  signer: optional(publicKey, "For a mod, the key that published it."),
  state: required(choice(["draft", "pending", "approved", "rejected", "revoked"]), "The verdict."),
  at: required(text(), "When it was given, as an ISO time."),
  reason: optional(prose, "Why."),
});

export const approvals = object({
  ...fileHeader("approvals"),
  hub: required(publicKey, "The hub that issued the list, known by the first key that it had."),
  sequence: required(wholeNumber(0), "Greater in each new list, so an old one cannot be replayed."),
  issued: required(text(), "When, as an ISO time."),
  rotations: required(
    list(keyRotation, { maxItems: 256 }),
    "Each change of the hub's key, oldest first.",
  ),
  items: required(list(approval), "Its verdicts."),
  sig: required(signature, "By the hub's latest key, of the other keys as canonical JSON."),
});
