import { namespaceOf } from "../../formats/names.ts";
import { type Blueprint, planClass } from "./blueprint.ts";
import type { PhysicalClass, PhysicsDefinition } from "./definition.ts";
import type { Materials } from "./materials.ts";

/** Tells a mod's author of something that is not a fault. */
export type Notify = (mod: string, text: string) => void;

/** A world's classes, as physics sees them. */
export class Blueprints {
  readonly materials: Materials;
  readonly #classes: Map<string, PhysicalClass>;
  readonly #models: PhysicsDefinition["models"];
  readonly #notify: Notify;
  readonly #shared: Map<string, Blueprint>;
  /** Those that this world has used, and has told their authors about. */
  readonly #planned = new Map<string, Blueprint>();

  constructor({ classes, models, plans }: PhysicsDefinition, materials: Materials, notify: Notify) {
    this.#shared = plans?.blueprints ?? new Map();
    this.materials = materials;
    this.#classes = new Map(classes.map((one) => [one.id, one]));
    this.#models = models;
    this.#notify = notify;
  }

  documentOf(classId: string): PhysicalClass | undefined {
    return this.#classes.get(classId);
  }

  /** Undefined for a class without parts. */
  of(classId: string): Blueprint | undefined {
    const document = this.#classes.get(classId);
    if (!document?.parts?.length) return undefined;
    const known = this.#planned.get(classId);
    if (known) return known;
    const blueprint =
      this.#shared.get(classId) ??
      planClass(document, this.materials, this.#models?.ofClass(classId));
    this.#shared.set(classId, blueprint);
    for (const problem of blueprint.problems) this.#notify(namespaceOf(classId), problem);
    this.#planned.set(classId, blueprint);
    return blueprint;
  }
}
