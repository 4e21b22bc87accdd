import type { ContentKind } from "./kinds.ts";

/** What a schema says about a value beyond its shape. Checking a document lists its marked values. */
export type Mark =
  | ReferenceMark
  /** A path inside the package, with one of these endings. */
  | { is: "asset"; endings: string[] }
  | { is: "range" | "rotation" | "direction" };

export interface ReferenceMark {
  is: "reference";
  to: ContentKind;
  /** The document works without it, so it is dropped if it names an absent optional mod. */
  dispensable?: boolean;
}
