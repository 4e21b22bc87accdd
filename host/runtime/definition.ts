import type { OverlayDocument } from "../../kernel/formats/documents.ts";
import { CONTENT_KINDS } from "../../kernel/formats/kinds.ts";
import { byCodeUnit, namespaceOf } from "../../kernel/formats/names.ts";
import { permitsLine } from "../../kernel/formats/rules.ts";
import type { ModDefinition } from "../../kernel/mod/mod.ts";
import { SharedPlans } from "../../kernel/physics/plans/shared-plans.ts";
import type { WorldDefinition } from "../../kernel/state/world-state.ts";
import type { Catalogue } from "../packages/catalogue/catalogue.ts";
import type { ActiveMod, ModSet } from "../packages/mod-set.ts";
import { maxInstancesOf } from "../packages/world/budgets.ts";
import { modelsOf } from "./collider-models.ts";

type Unseeded = Omit<WorldDefinition, "seed">;

/** Every world that runs one mod set shares its resolved classes, models and shapes. */
const definitions = new WeakMap<ModSet, Unseeded>();

function classesOf(catalogue: Catalogue): WorldDefinition["classes"] {
  const concrete = catalogue.ofKind("class").filter((document) => !document.abstract);
  return concrete.flatMap(({ id }) => {
    const resolved = catalogue.resolvedClass(id);
    return resolved ? { ...resolved, lineage: catalogue.lineageOf(id) } : [];
  });
}

function documentsOf({ catalogue, rules }: ModSet): WorldDefinition["documents"] {
  const written = new Map(
    CONTENT_KINDS.flatMap((kind) => catalogue.ofKind(kind)).map((one) => [one.id, one]),
  );
  return catalogue.ids.flatMap((id) => {
    const document = written.get(id);
    if (!document) return [];
    if (document.kind === "line" && !permitsLine(rules, document)) {
      return { id, kind: "line", resolve: () => ({ ...document, text: "", audio: null }) };
    }
    const resolve = (): unknown =>
      catalogue.resolvedClass(id) ?? catalogue.resolvedPhysmat(id) ?? document;
    return { id, kind: document.kind, resolve };
  });
}

/** By load order, then by file path. */
function overlaysOf({ mods, catalogue }: ModSet): OverlayDocument[] {
  const ranks = new Map(mods.map(({ id }, rank) => [id, rank]));
  const rankOf = ({ id }: OverlayDocument): number => ranks.get(namespaceOf(id)) ?? 0;
  const fileOf = ({ id }: OverlayDocument): string => catalogue.sourceOf(id)?.file ?? "";
  return catalogue
    .ofKind("overlay")
    .sort((a, b) => rankOf(a) - rankOf(b) || byCodeUnit(fileOf(a), fileOf(b)));
}

function modOf(mod: ActiveMod): ModDefinition {
  const { id, version, dependencies, capabilities, provides, limits, inherits, isGamemode } = mod;
  return { id, version, dependencies, capabilities, provides, limits, inherits, isGamemode };
}

function define(modSet: ModSet): Unseeded {
  const { mods, catalogue, base } = modSet;
  return {
    mods: mods.map(modOf),
    components: catalogue.ofKind("component"),
    events: catalogue.ofKind("event"),
    fields: catalogue.ofKind("field"),
    systems: catalogue.ofKind("system"),
    classes: classesOf(catalogue),
    documents: documentsOf(modSet),
    base: catalogue.get(base, "base"),
    overlays: overlaysOf(modSet),
    rules: modSet.rules,
    rewards: modSet.rewards,
    maxInstances: maxInstancesOf(modSet),
    models: modelsOf(modSet),
    plans: new SharedPlans(),
  };
}

/** What the kernel is told of a mod set. It never learns which mods are official. */
export function definitionOf(modSet: ModSet, seed: string): WorldDefinition {
  const definition = definitions.get(modSet) ?? define(modSet);
  definitions.set(modSet, definition);
  return { ...definition, seed };
}
