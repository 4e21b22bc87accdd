// Whatever the browser keeps carries its kind and its format. docs/saves.md lists the kinds.

export type KeptKind =
  "options" | "look" | "guest" | "pass" | "shelved-save" | "setup" | "cached-package";

export const KEPT_FORMAT = 1;

type Stamped = { kind?: unknown; format?: unknown } | null | undefined;

export function stamped(kind: KeptKind, record: object): object {
  return { ...record, kind, format: KEPT_FORMAT };
}

/** Nothing, unless it is of that kind and in our format. */
export function unstamped<Kept>(wanted: KeptKind, stored: unknown): Kept | undefined {
  const { kind, format, ...record } = (stored as Stamped) ?? {};
  return kind === wanted && format === KEPT_FORMAT ? (record as Kept) : undefined;
}

/** The format of a record that a later Modyard wrote. Such a one must not be written over. */
export function newerFormatOf(stored: unknown): number | undefined {
  const format = (stored as Stamped)?.format;
  return typeof format === "number" && format > KEPT_FORMAT ? format : undefined;
}
