// The JSON of a hub's API. Only the hub loads this file: clients import its types, from api.ts.
import Type from "typebox";
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { ModManifest } from "../../../kernel/formats/documents.ts";
import { publicKey } from "../../../kernel/formats/schemas/approvals.ts";
import {
  choice,
  constant,
  list,
  object,
  optional,
  required,
  text,
  wholeNumber,
} from "../../../kernel/formats/schemas/building-blocks.ts";
import { hash, modId } from "../../../kernel/formats/schemas/identifiers.ts";
import { version } from "../../../kernel/formats/schemas/mod.ts";
import { DECISIONS, RELEASE_STATES } from "./api.ts";

const time = text();
const reason = text(1000);
const next = optional(text(), "Give it as `after` for the next page. Absent on the last.");

export const hubInfo = object({
  format: constant(1, "The version of the API."),
  kind: constant("hub", "What answered."),
  hub: required(publicKey, "The hub's first key, by which it is known for good."),
  key: required(publicKey, "The key that signs its approvals now."),
  engine: required(version, "The engine on which it audits."),
  maxUploadBytes: required(wholeNumber(1), "The largest zip that it takes."),
});

export const health = object({
  status: required(choice(["ok"]), "The database answered."),
  queued: required(wholeNumber(0), "How many releases wait for their audit."),
});

export const release = object({
  id: required(modId, "The mod."),
  version: required(version, "Never replaced."),
  hash: required(hash, "The package hash, which locks pin and approvals name."),
  blob: required(hash, "Of the zip's bytes."),
  bytes: required(wholeNumber(1), "The size of the zip."),
  signer: required(publicKey, "The key that signed it."),
  state: required(choice(RELEASE_STATES), "Where it stands."),
  reason: optional(reason, "A moderator's, for the state."),
  erased: optional(
    Type.Literal(true),
    "A moderator has deleted its files, and its manifest's words.",
  ),
  uploaded: required(time, "As an ISO time."),
  changed: required(time, "When it came to this state."),
  manifest: required(
    Type.Unsafe<Omit<ModManifest, "content">>({ type: "object" }),
    "Its mod.json, without `content`.",
  ),
});

export const modListing = object({
  id: required(modId, "The mod."),
  owner: required(publicKey, "The only key that may publish it."),
  releases: required(list(release), "In every state, the highest version first."),
});

export const searchPage = object({
  mods: required(list(release), "The highest approved version of each mod that matches."),
  next,
});

export const queuePage = object({
  releases: required(list(release), "The oldest upload first."),
  next,
});

export const decision = object({
  action: required(choice(DECISIONS), "What to do with the release."),
  reason: optional(reason, "Public. Needed to reject or revoke."),
});

export const ownership = object({ owner: required(publicKey, "The key that may publish it.") });

export const refusal = object({
  code: required(text(), "Stable and kebab-case, such as `name-taken`."),
  message: required(Type.String(), "The cause, then the fix."),
  diagnostics: optional(
    list(Type.Unsafe<Diagnostic>({ type: "object" })),
    "What is wrong in an uploaded package, as `modyard check` gives it.",
  ),
});
