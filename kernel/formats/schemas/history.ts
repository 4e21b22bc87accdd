// The rows of a shared world's history. They are not files, so they have no file header.
import { INSTANCE_ID, MAX_INSTANCE_ID_LENGTH, REGISTRY_ID } from "../grammar.ts";
import { FORMAT } from "../kinds.ts";
import {
  choice,
  constant,
  either,
  matching,
  nothing,
  object,
  optional,
  quantity,
  required,
  text,
  wholeNumber,
} from "./building-blocks.ts";
import { hash, idOf, instanceOrRegistryId } from "./identifiers.ts";
import { resetPolicy } from "./overlay.ts";

const stamp = {
  seq: required(wholeNumber(0), "Its place in the log."),
  ts: required(text(), "When it was written, as an ISO time."),
  author: required(text(), "Who caused it."),
};

const review = object({
  proposal: required(text(), "The proposal that was accepted."),
  reviewer: required(text(), 'Who accepted it, or "agent".'),
});

export const canonEvent = object({
  format: constant(FORMAT, "The version of this row's format."),
  ...stamp,
  key: required(
    matching(
      `${INSTANCE_ID}|${REGISTRY_ID}|terrain:.*`,
      'an instance id, a registry id, or "terrain:" and a place',
      MAX_INSTANCE_ID_LENGTH,
    ),
    "What it changes.",
  ),
  op: required(choice(["put", "modify", "remove", "revert", "rekey"]), "What it does."),
  blob: optional(hash, "Of the overlay entry."),
  parent: required(
    either({ type: "null" }, nothing, wholeNumber(0)),
    "The `seq` of the previous event with this key, or null.",
  ),
  via: optional(review, "The review that it passed."),
  build: required(hash, "The registry that it was written against."),
});

export const damageRow = object({
  id: required(text(), "Unique in its world."),
  world: required(idOf("base"), "The base world."),
  key: required(instanceOrRegistryId, "What was damaged."),
  ...stamp,
  kind: required(choice(["voxel", "health", "removed", "burnt"]), "What happened to it."),
  blob: optional(hash, "Of the voxel difference."),
  health: optional(quantity, "The joules that it can still absorb."),
  reset: required(resetPolicy, "When it is undone."),
  expires: optional(text(), "When that falls due, as an ISO time."),
});
