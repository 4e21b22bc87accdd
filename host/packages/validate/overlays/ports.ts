import type { ParamType } from "../../../../kernel/formats/documents.ts";
import { ROOT_CLASS } from "../../catalogue/inheritance.ts";
import type { ClassTable } from "../classes/class-table.ts";
import type { Instance } from "./scene.ts";

/** The inputs or the outputs that some classes have between them. */
export interface Ports {
  /** What to call those classes in a message. */
  classIds: string[];
  /** What to call the owner of ports that are no class's. */
  subject?: string;
  types: Map<string, Set<ParamType>>;
  /** The common ones come last. */
  names: string[];
  /** False if one of the classes may have more that cannot be seen. */
  isComplete: boolean;
}

export type Side = "input" | "output";

/** Gathers ports once for each class, and once for each group of instances. */
export class PortTable {
  readonly #classes: ClassTable;
  readonly #known = { input: new Map<unknown, Ports>(), output: new Map<unknown, Ports>() };

  constructor(classes: ClassTable) {
    this.#classes = classes;
  }

  /** `owner` is a class's id, or a list of instances. */
  of(side: Side, owner: string | undefined | readonly Instance[]): Ports {
    let ports = this.#known[side].get(owner);
    if (!ports) {
      const ids = typeof owner === "object" ? owner.map(({ classId }) => classId) : [owner];
      ports = this.#gather(side, new Set(ids));
      this.#known[side].set(owner, ports);
    }
    return ports;
  }

  #gather(side: Side, ids: ReadonlySet<string | undefined>): Ports {
    const ports: Ports = { classIds: [], names: [], types: new Map(), isComplete: true };
    for (const id of ids) {
      const resolved = this.#classes.get(id);
      ports.isComplete &&= resolved !== undefined && this.#classes.hasKnownIo(resolved);
      if (!resolved) continue;
      ports.classIds.push(resolved.id);
      for (const [name, type] of Object.entries(resolved.value.io?.[`${side}s`] ?? {})) {
        ports.types.set(name, (ports.types.get(name) ?? new Set<ParamType>()).add(type ?? "void"));
      }
    }
    const common = this.#classes.get(ROOT_CLASS)?.value.io?.[`${side}s`] ?? {};
    const isCommon = (name: string): number => Number(Object.hasOwn(common, name));
    ports.names = [...ports.types.keys()].sort((a, b) => isCommon(a) - isCommon(b));
    return ports;
  }
}
