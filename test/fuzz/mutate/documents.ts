// Changes to a set of documents, led by their schemas.
import { inspectShape } from "../../../host/packages/documents/check-shape.ts";
import { SCHEMAS } from "../../../kernel/formats/schemas/index.ts";
import type { Dice } from "../dice.ts";
import { extremeFor, narrowed, type Schema } from "./extremes.ts";

/** By path. */
export type Documents = Record<string, { kind: keyof typeof SCHEMAS }>;

interface Site {
  file: string;
  path: string[];
  schema: Schema;
  /** Undefined for an optional key that is left out. */
  old: unknown;
}

export interface Change {
  file: string;
  path: string[];
  value: unknown;
  /** A name that takes the value wherever it is written. */
  renamed?: string;
}

/** They change nothing that a running world holds, or else only ever get it refused. */
const DULL_KEYS = ["$schema", "format", "kind", "op", "description", "origin", "author"];
const INHERITED_NAMES = ["constructor", "toString", "valueOf", "length"];
const NEGATIVE_ZERO = "<negative zero>";

function* sitesUnder(file: string, path: string[], wide: Schema, old: unknown): Iterable<Site> {
  const schema = narrowed(wide, old);
  const isGuessable = old !== undefined || !(schema.pattern || schema.items?.pattern);
  const isCoreId = typeof old === "string" && old.startsWith("core:");
  if (path.length > 0 && isGuessable && !isCoreId) yield { file, path, schema, old };
  if (!(old instanceof Object)) return;
  for (const key of new Set(Object.keys({ ...schema.properties, ...old }))) {
    if (DULL_KEYS.includes(key)) continue;
    const inner = schema.properties?.[key] ?? schema.items ?? schema.additionalProperties;
    yield* sitesUnder(file, [...path, key], inner, old[key]);
  }
}

/** Grouped by their key, so that a rare key is changed as often as a coordinate is. */
export function sitesIn(documents: Documents): Site[][] {
  const byKey = new Map<string, Site[]>();
  for (const [file, document] of Object.entries(documents)) {
    for (const site of sitesUnder(file, [], SCHEMAS[document.kind], document)) {
      const keys = site.path.filter((key) => Number.isNaN(Number(key)));
      const key = [document.kind, ...keys.slice(-2)].join();
      byKey.set(key, [...(byKey.get(key) ?? []), site]);
    }
  }
  return [...byKey.values()];
}

export function changeAt({ file, path, schema, old }: Site, dice: Dice): Change {
  const value = extremeFor(schema, dice, old);
  if (!schema.pattern || typeof old !== "string") return { file, path, value };
  return { file, path, value: dice.oneIn(3) ? dice.pick(INHERITED_NAMES) : value, renamed: old };
}

/** An earlier change may have taken its place away. */
function apply(document: object, { path, value }: Change): void {
  const holder = path.slice(0, -1).reduce((inner, key) => inner?.[key], document);
  if (holder instanceof Object) holder[path.at(-1)] = structuredClone(value);
}

export function fitsSchema(documents: Documents, change: Change): boolean {
  const document = structuredClone(documents[change.file]);
  apply(document, change);
  return inspectShape(document, document.kind).problems.length === 0;
}

/** The text of one file, after the changes. */
export function textAfter(documents: Documents, file: string, changes: Change[]): string {
  const document = structuredClone(documents[file]);
  for (const change of changes) if (change.file === file) apply(document, change);
  const json = JSON.stringify(document, (_, item) => (Object.is(item, -0) ? NEGATIVE_ZERO : item));
  let text = json.replaceAll(`"${NEGATIVE_ZERO}"`, "-0");
  for (const { renamed, value } of changes) {
    if (renamed) text = text.replaceAll(`"${renamed}"`, () => JSON.stringify(value));
  }
  return text;
}
