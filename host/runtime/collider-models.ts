import { namespaceOf } from "../../kernel/formats/names.ts";
import type { Model, PhysicsDefinition } from "../../kernel/physics/plans/definition.ts";
import type { ModSet } from "../packages/mod-set.ts";
import { ColliderModel } from "../packages/models/collider-model.ts";

/** The glTF files that colliders are read from. */
export function modelsOf({ mods, catalogue }: ModSet): PhysicsDefinition["models"] {
  const opened = new Map<string, Model>();
  const at = (mod: string, path: string): Model => {
    const content = mods.find(({ id }) => id === mod)?.content ?? new Map();
    const model = opened.get(`${mod}:${path}`) ?? new ColliderModel(content, path);
    opened.set(`${mod}:${path}`, model);
    return model;
  };
  // A path is relative to the mod that wrote it, which may be an ancestor's.
  const ofClass = (id: string): Model | undefined => {
    const author = catalogue.lineageOf(id)?.findLast(({ lods }) => lods);
    const path = author?.lods?.[0]?.mesh;
    return author && path ? at(namespaceOf(author.id), path) : undefined;
  };
  return { at, ofClass };
}
