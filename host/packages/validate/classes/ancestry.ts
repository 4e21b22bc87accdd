// Cycles and limits in `extends`.
import { MAX_ANCESTORS } from "../../catalogue/inheritance.ts";
import { describeCycle, findCycles } from "../cycles.ts";
import type { Definition } from "../documents/definition.ts";
import type { Definitions } from "../documents/definitions.ts";
import type { ClassTable } from "./class-table.ts";

type Heir = Definition<"class" | "physmat">;

function parentIds({ value }: Heir): string[] {
  return [value.extends ?? []].flat();
}

function checkCycles(kind: Heir["kind"], definitions: Definitions): void {
  const parentsOf = (heir: Heir): Heir[] =>
    parentIds(heir).flatMap((id) => definitions.get(id, kind) ?? []);
  const cycles = findCycles(definitions.ofKind(kind), parentsOf);
  for (const cycle of cycles) {
    const ids = cycle.map(({ id }) => id ?? "");
    const index = parentIds(cycle[0]).indexOf(ids[1] ?? ids[0]);
    const pointer = kind === "class" ? `/extends/${index}` : "/extends";
    cycle[0].error(
      pointer,
      "inheritance-cycle",
      `this ${kind} extends itself: ${describeCycle(ids)}. Remove one "extends".`,
    );
  }
}

/** Only the first class past a limit is blamed, not all that extend it. */
function checkClassLimits(definitions: Definitions, classes: ClassTable): void {
  for (const definition of definitions.ofKind("class")) {
    const limit = definition.id && classes.limitPassedBy(definition.id);
    if (!limit || !parentIds(definition).every((parent) => classes.get(parent))) continue;
    definition.error(
      "/extends",
      "too-much-inherited",
      `this class has ${limit}, counting what it inherits. Flatten or split it.`,
    );
  }
}

function checkMaterialDepth(material: Definition<"physmat">, definitions: Definitions): void {
  const chain = new Set([material]);
  for (const link of chain) {
    const parent = definitions.get(link.value.extends, "physmat");
    if (parent && chain.size <= MAX_ANCESTORS + 1) chain.add(parent);
  }
  if (chain.size !== MAX_ANCESTORS + 2 || [...chain].at(-1)?.value.extends !== undefined) return;
  material.error(
    "/extends",
    "too-much-inherited",
    `this physmat has more than ${MAX_ANCESTORS} ancestors. Flatten them.`,
  );
}

export function checkAncestry(definitions: Definitions, classes: ClassTable): void {
  checkCycles("class", definitions);
  checkCycles("physmat", definitions);
  checkClassLimits(definitions, classes);
  for (const material of definitions.ofKind("physmat")) checkMaterialDepth(material, definitions);
}
