// The keys that documents share: their header, origin and provenance.
import { type ContentKind, FORMAT } from "../kinds.ts";
import {
  annotate,
  choice,
  constant,
  either,
  flag,
  matching,
  object,
  optional,
  ratio,
  required,
  table,
  text,
} from "./building-blocks.ts";
import { idOf } from "./identifiers.ts";

export const prose = annotate(text(4000), { minLength: 0 });

export function fileHeader<const K extends string>(kind: K) {
  return {
    $schema: optional(text(2000), "Where an editor finds this schema. The game ignores it."),
    format: constant(FORMAT, "The version of this kind's format."),
    kind: constant(kind, "What this file is."),
  };
}

const provenance = object({
  src: required(choice(["authored", "measured", "ai", "derived", "v1"]), "Who set the value."),
  model: optional(text(), "The model that gave the value."),
  run: optional(text(), "The id of the pipeline run."),
  from: optional(text(2000), "Where the value came from: a path#fragment or a URL."),
  conf: optional(ratio, "Confidence in the value."),
  at: optional(text(), "When it was set."),
  note: optional(prose, "Free text for the next reader."),
});

const pointer = matching("(?:/.*)?", 'a JSON pointer like "/parts/0/mass"', 256);

export function contentHeader<const K extends ContentKind>(kind: K) {
  return {
    ...fileHeader(kind),
    id: required(idOf(kind), "Unique, and in this mod's namespace."),
    description: optional(prose, "What this is, for people."),
    prov: optional(table(pointer, provenance), "Who set each value, by JSON pointer."),
  };
}

const originDetails = object(
  {
    from: optional(choice(["v1", "vendor"]), "Left out for original work."),
    vendor: optional(
      matching("[a-z0-9][a-z0-9_-]*", 'a lower-case slug like "quaternius"', 64),
      "Who made it. Required for a vendor.",
    ),
    licence: optional(text(), 'Such as "CC0-1.0". Required for a vendor.'),
    url: optional(text(2000), "Where it came from. Never fetched."),
    redistributable: optional(flag, "Required for a vendor. Only official mods may say false."),
    placeholder: optional(flag, "To be replaced later."),
  },
  { expected: '"v1" or an object' },
);

export const origin = optional(
  either({ const: "v1" }, constant("v1", "Imported from the first game."), originDetails),
  "Who made it, and whether it may be passed on. Left out for original work.",
);

export const exportable = optional(flag, "Whether tools may hand its files to users.");
