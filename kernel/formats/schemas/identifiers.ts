// Ids, names and references.
import {
  CONTENT_ID,
  HASH,
  INSTANCE_ID,
  KEBAB_CASE,
  MAX_INSTANCE_ID_LENGTH,
  MOD_ID,
  PASCAL_CASE,
  REGISTRY_ID,
  SEGMENT,
  SNAKE_CASE,
} from "../grammar.ts";
import { type ContentKind, ID_TYPES } from "../kinds.ts";
import { marked, matching } from "./building-blocks.ts";

const ID_SPELLING = 'in lower-case letters and digits, joined by single "-" or "_"';

export const modId = matching(MOD_ID, 'a mod id of 2 to 32 lower-case letters, digits or "_"');
export const contentId = matching(CONTENT_ID, `an id like "mod:type/name", ${ID_SPELLING}`);
export const registryId = matching(REGISTRY_ID, 'a registry id like "NZ2694265221"', 64);
export const hash = matching(HASH, '"sha256:" and 64 lower-case hex digits');

export const instanceId = matching(
  INSTANCE_ID,
  'an instance id like "mod:overlay/name#slug"',
  MAX_INSTANCE_ID_LENGTH,
);

export const instanceOrRegistryId = matching(
  `${INSTANCE_ID}|${REGISTRY_ID}`,
  'an instance id like "mod:overlay/name#slug", or a registry id',
  MAX_INSTANCE_ID_LENGTH,
);

export const camelName = matching("[a-z][A-Za-z0-9]*", 'a camelCase name like "rangeM"', 64);
export const pascalName = matching(PASCAL_CASE, 'a PascalCase name like "OnTrigger"', 64);

/** What an author calls a part, a variant, a slot and so on. */
export const localName = matching(
  "[A-Za-z0-9][A-Za-z0-9_.-]*",
  'a name of letters, digits, "_", "." or "-"',
  64,
);

export const vocabularyName = matching(
  `(?:${MOD_ID}:)?${SNAKE_CASE}`,
  'a snake_case name like "air_temp" or "mod:my_name"',
);

export const eventName = matching(
  `(?:${MOD_ID}:)?${PASCAL_CASE}`,
  'a PascalCase name like "Started" or "mod:FoodDropped"',
);

/** The id of a document of this kind. */
export function idOf(kind: ContentKind) {
  if (kind === "class") return contentId;
  const prefix = `${MOD_ID}:${ID_TYPES[kind]}`;
  const like = `an id like "mod:${ID_TYPES[kind]}`;
  if (kind === "event") return matching(`${prefix}/${KEBAB_CASE}`, `${like}/kebab-case"`);
  if (kind === "component" || kind === "field") {
    return matching(`${prefix}/${SNAKE_CASE}`, `${like}/snake_case"`);
  }
  return matching(`${prefix}(?:/${SEGMENT})+`, `${like}/name", ${ID_SPELLING}`);
}

/** The id of a document that this one cannot do without. */
export function reference(to: ContentKind) {
  return marked(idOf(to), { is: "reference", to });
}

export function dispensableReference(to: ContentKind) {
  return marked(idOf(to), { is: "reference", to, dispensable: true });
}
