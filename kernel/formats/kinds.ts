// The document kinds, and the type segment that each one's ids carry.

/** The `type` of `mod:type/name`. A class chooses its own, but none of these. */
export const ID_TYPES = {
  physmat: "phys",
  surfmat: "surf",
  overlay: "overlay",
  mission: "mission",
  sound: "sound",
  particle: "particle",
  decal: "decal",
  pattern: "pattern",
  wear: "wear",
  handling: "handling",
  system: "system",
  strings: "strings",
  concept: "concept",
  criterion: "crit",
  rule: "rule",
  response: "resp",
  line: "line",
  release: "release",
  "dialogue-pack": "dialogue",
  base: "world",
  component: "component",
  field: "field",
  event: "event",
} as const;

/** The kinds of document that a mod holds, each with an id in the catalogue. */
export type ContentKind = "class" | keyof typeof ID_TYPES;

export const CONTENT_KINDS = ["class", ...Object.keys(ID_TYPES)] as readonly ContentKind[];

export function isContentKind(kind: unknown): kind is ContentKind {
  return CONTENT_KINDS.includes(kind as ContentKind);
}

/** The `format` that this version writes. `DOCUMENT_MIGRATIONS` has a step to it from each before. */
export const FORMAT = 1;
