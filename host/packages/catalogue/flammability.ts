// A flammable material opts a class in to "combustible", so an old crate burns under a new fire mod.
import type { ClassDocument, Part } from "../../../kernel/formats/documents.ts";

interface MaterialKeys {
  extends?: string;
  ignitionC?: number;
  physmat?: string;
}

/** A material as it was written. It may be missing or part of a cycle, since checking uses this too. */
export type MaterialLookup = (id: string, kind: "physmat" | "surfmat") => MaterialKeys | undefined;

/** As for a class's ancestors. */
const MAX_DEPTH = 256;

function isFlammable({ physmat, surf = "" }: Part, lookUp: MaterialLookup): boolean {
  let id = physmat ?? lookUp(surf, "surfmat")?.physmat;
  for (let depth = 0; id !== undefined && depth <= MAX_DEPTH; depth++) {
    const material = lookUp(id, "physmat");
    if (material?.ignitionC !== undefined) return true;
    id = material?.extends;
  }
  return false;
}

export function canBurn({ systems, parts = [] }: ClassDocument, lookUp: MaterialLookup): boolean {
  return systems?.ignitionC !== undefined || parts.some((part) => isFlammable(part, lookUp));
}
