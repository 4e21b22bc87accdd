// Every stored kind has a format number, from 1, and a step from each format to the next.
import { isContentKind } from "./kinds.ts";

/** `steps[0]` takes format 1 to format 2, and so on. */
export function migrate<Data>(
  data: Data,
  format: number,
  steps: readonly ((older: Data) => Data)[],
): Data {
  return steps.slice(format - 1).reduce((older, step) => step(older), data);
}

export function newerFormatText(kind: string, found: number, known: number): string {
  const reads = known === 1 ? "only format 1" : `formats 1 to ${known}`;
  return `this ${kind} has format ${found}, but this version of Modyard reads ${reads}. Update Modyard.`;
}

type Document = Record<string, unknown>;

/**
 * For worlds, locks, manifests and mods' documents. They share one format number, so
 * a step returns those of other kinds as they are. It is given a document that is yet to be checked.
 */
export const DOCUMENT_MIGRATIONS: readonly ((older: Document) => Document)[] = [];

/** A key, a signature or a signed list must be read as it was written. */
function isUpgradable(kind: unknown): boolean {
  return kind === "world" || kind === "lock" || kind === "mod" || isContentKind(kind);
}

/** Brings a document to the current format. Anything else is left for the checks to explain. */
export function upgradeDocument(value: unknown, steps = DOCUMENT_MIGRATIONS): unknown {
  const { kind, format } = (value ?? {}) as Document;
  const isStamped = isUpgradable(kind) && typeof format === "number";
  if (!isStamped || !Number.isInteger(format) || format < 1 || format > steps.length) return value;
  return { ...migrate(value as Document, format, steps), format: steps.length + 1 };
}
