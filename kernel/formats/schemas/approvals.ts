import { choice, list, object, optional, required, text } from "./building-blocks.ts";
import { fileHeader, prose } from "./envelope.ts";
import { contentId, hash } from "./identifiers.ts";

const approval = object({
  hash: required(hash, "Of the exact bytes that were judged."),
  id: required(contentId, "The document."),
  state: required(choice(["draft", "pending", "approved", "rejected"]), "The verdict."),
  at: required(text(), "When it was given, as an ISO time."),
  reason: optional(prose, "Why."),
});

export const approvals = object({
  ...fileHeader("approvals"),
  hub: required(text(), "The hub that issued the list."),
  issued: required(text(), "When, as an ISO time."),
  items: required(list(approval), "Its verdicts."),
  sig: required(text(), "The hub's ed25519 signature of the other keys, as canonical JSON."),
});
