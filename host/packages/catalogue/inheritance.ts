// How a class takes on its ancestors' keys.
import type {
  ClassDocument,
  ComponentDocument,
  IoDeclaration,
} from "../../../kernel/formats/documents.ts";
import { canBurn, type MaterialLookup } from "./flammability.ts";

export const ROOT_CLASS = "core:entity";

/** Bounds the work of resolving one class, whatever shape the family takes. */
export const MAX_ANCESTORS = 256;

type ParentsOf = (id: string) => readonly string[] | undefined;

/** `broken` is a cycle or a missing parent. */
type Failure = "broken" | "too-many";

/** The root first and the class last, with each ancestor once and after its own ancestors. */
export function lineageOf(id: string, parentsOf: ParentsOf): string[] | Failure {
  const done = new Set<string>(id !== ROOT_CLASS && parentsOf(ROOT_CLASS) ? [ROOT_CLASS] : []);
  const begun = new Set(done);
  const visit = (current: string): Failure | undefined => {
    if (done.has(current)) return undefined;
    const parents = parentsOf(current);
    if (!parents || begun.has(current)) return "broken";
    if (begun.size > MAX_ANCESTORS) return "too-many";
    begun.add(current);
    for (const parent of parents) {
      const failure = visit(parent);
      if (failure) return failure;
    }
    done.add(current);
    return undefined;
  };
  return visit(id) ?? [...done];
}

const MERGED_BY_KEY = ["components", "keyvalues", "variants", "systems"] as const;
const REPLACED = ["sim", "motion", "fused", "lods", "parts", "joints", "destructible"] as const;

function mergeIo(declarations: (IoDeclaration | undefined)[]): IoDeclaration {
  return {
    inputs: Object.assign({}, ...declarations.map((io) => io?.inputs)),
    outputs: Object.assign({}, ...declarations.map((io) => io?.outputs)),
    fires: Object.assign({}, ...declarations.map((io) => io?.fires)),
    wording: Object.assign({}, ...declarations.map((io) => io?.wording)),
    public: [...new Set(declarations.flatMap((io) => io?.public ?? []))],
  };
}

/** Breaking fires these, so a class has them without declaring them. */
export function breakOutputs({ joints = [], destructible }: Partial<ClassDocument>): IoDeclaration {
  const names = joints.flatMap(({ onBreak }) => onBreak ?? []);
  if (destructible) names.push("OnBroken");
  return { outputs: Object.fromEntries(names.map((name) => [name, null])) };
}

/** The last class of a lineage with the others applied, and what its materials and components add. */
export function inherit(
  lineage: readonly ClassDocument[],
  componentNamed: (name: string) => ComponentDocument | undefined,
  materials: MaterialLookup,
): ClassDocument {
  const resolved = { ...lineage[lineage.length - 1] };
  for (const key of MERGED_BY_KEY) {
    resolved[key] = Object.assign({}, ...lineage.map((ancestor) => ancestor[key]));
  }
  for (const key of REPLACED) {
    const owner = lineage.findLast((ancestor) => ancestor[key] !== undefined);
    if (owner) Object.assign(resolved, { [key]: owner[key] });
  }
  if (canBurn(resolved, materials)) {
    resolved.components = { combustible: {}, ...resolved.components };
  }
  if (resolved.systems?.buoyancy?.fillM3s) {
    resolved.components = { fill: {}, ...resolved.components };
  }
  if (resolved.systems?.power) resolved.components = { powered: {}, ...resolved.components };
  resolved.io = mergeIo([
    breakOutputs(resolved),
    ...Object.keys(resolved.components ?? {}).map((name) => componentNamed(name)?.io),
    ...lineage.map(({ io }) => io),
  ]);
  return resolved;
}
