// The grammar of ids and names, as regular expression source.

export const MOD_ID = "[a-z0-9_]{2,32}";
/** No dots and no double underscores, so that an id maps to a file name and back. */
export const SEGMENT = "[a-z0-9]+(?:[-_][a-z0-9]+)*";
export const CONTENT_ID = `${MOD_ID}:${SEGMENT}(?:/${SEGMENT})*`;
export const SNAKE_CASE = "[a-z][a-z0-9]*(?:_[a-z0-9]+)*";
export const KEBAB_CASE = "[a-z][a-z0-9]*(?:-[a-z0-9]+)*";
export const PASCAL_CASE = "[A-Z][A-Za-z0-9]*";
export const REGISTRY_ID = "[A-Za-z0-9][A-Za-z0-9_-]*";
export const INSTANCE_ID = `(?:${CONTENT_ID}|gen)#[A-Za-z0-9][A-Za-z0-9_.-]*`;
export const INSTANCE_NAME = "[A-Za-z0-9_][A-Za-z0-9_.-]*";
export const WIRE_TARGET = `${INSTANCE_ID}|${INSTANCE_NAME}\\*?|\\*|!(?:self|activator|caller|player)`;
export const MAX_INSTANCE_ID_LENGTH = 256;
export const HASH = "sha256:[0-9a-f]{64}";

/** A test for text that is, as a whole, of that grammar. */
export function testFor(grammar: string): (value: unknown) => boolean {
  const pattern = new RegExp(`^(?:${grammar})$`);
  return (value) => typeof value === "string" && pattern.test(value);
}

export const isModId = testFor(MOD_ID);
export const isHash = testFor(HASH);
