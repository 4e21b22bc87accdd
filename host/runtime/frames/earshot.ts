import type { DocumentOf } from "../../../kernel/formats/documents.ts";

const DEFAULT_RANGE_M = 40;
export const MAX_EARSHOT_M = 500;

/** How far a sound carries. Music and the interface's sounds have no place, and reach everyone. */
export function earshotM({ bus, rangeM = DEFAULT_RANGE_M }: DocumentOf<"sound">): number {
  if (bus === "music" || bus === "ui") return Number.POSITIVE_INFINITY;
  return Math.min(rangeM, MAX_EARSHOT_M);
}
