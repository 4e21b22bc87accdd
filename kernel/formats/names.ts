// How a document's id gives the name that systems and classes use for it.

export const CORE_MOD = "core";

/** The mod that stands for the builder who came at that position, from 0. */
export function builderId(position: number): string {
  return `builder_${position + 1}`;
}

export function isBuilderId(mod: string): boolean {
  return /^builder_\d+$/.test(mod);
}

/** The mod that defines a content id or a vocabulary name. Bare names belong to `core`. */
export function namespaceOf(idOrName: string): string {
  const colon = idOrName.indexOf(":");
  return colon < 0 ? CORE_MOD : idOrName.slice(0, colon);
}

export function pascalCase(words: string): string {
  return words.replace(/(?:^|[-_/:])([a-z0-9])/g, (_, initial: string) => initial.toUpperCase());
}

/**
 * `gulls:component/gull` is `gulls:gull`, `gulls:event/food-dropped` is `gulls:FoodDropped`, and
 * `core:field/air_temp` is `air_temp`.
 */
export function vocabularyName(document: { kind: string; id: string }): string {
  const namespace = namespaceOf(document.id);
  const segment = document.id.slice(document.id.indexOf("/") + 1);
  const name = document.kind === "event" ? pascalCase(segment) : segment;
  return namespace === CORE_MOD ? name : `${namespace}:${name}`;
}

/** Orders strings by UTF-16 code unit, which no locale can change. */
export function byCodeUnit(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}
