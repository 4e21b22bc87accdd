import type { ClassDocument, IoDeclaration, ParamType } from "../formats/documents.ts";
import { namespaceOf } from "../formats/names.ts";
import type { ClassType } from "../vocabulary/types.ts";
import { PLAYER_CLASS } from "../vocabulary/vocabulary.ts";

/** What entity I/O needs to know of a class whose inheritance has been applied. */
export interface WiredClass extends Pick<ClassDocument, "id" | "io" | "keyvalues"> {
  /** The class and its ancestors as they were written, ancestors first. */
  lineage?: readonly Pick<ClassDocument, "id" | "io">[];
}

export interface Port {
  type: ParamType;
  /** `!activator` and `!player` may reach it. */
  isPublic: boolean;
  /** The mods that declared it. They hear it and fire it on any entity of the class. */
  servers: Set<string>;
}

export type Side = "inputs" | "outputs";

const LOGIC_PREFIX = "core:logic/";

/** A class's inputs, outputs and keyvalues. */
export class Ports {
  readonly inputs = new Map<string, Port>();
  readonly outputs = new Map<string, Port>();
  readonly keyvalues: NonNullable<ClassDocument["keyvalues"]>;
  /** The built-in logic class that it is or extends, such as `relay`. */
  readonly logic: string | undefined;
  /** `!player` reaches it. */
  readonly isPlayer: boolean;

  constructor(classType: ClassType, { io, keyvalues = {}, lineage = [] }: Omit<WiredClass, "id">) {
    this.keyvalues = keyvalues;
    this.isPlayer = classType.id === PLAYER_CLASS;
    this.logic = lineage
      .findLast(({ id }) => id.startsWith(LOGIC_PREFIX))
      ?.id.slice(LOGIC_PREFIX.length);
    for (const side of ["inputs", "outputs"] as const) {
      for (const [name, type] of Object.entries(io?.[side] ?? {})) {
        const isPublic = io?.public?.includes(name) ?? false;
        this[side].set(name, { type: type ?? "void", isPublic, servers: new Set() });
      }
    }
    for (const ancestor of lineage) this.#serve(ancestor.io, namespaceOf(ancestor.id));
    for (const { document, provider } of classType.components.keys()) {
      if (provider && document.allows?.includes("io")) this.#serve(document.io, provider.id);
    }
  }

  #serve(declaration: IoDeclaration | undefined, mod: string): void {
    for (const side of ["inputs", "outputs"] as const) {
      for (const name of Object.keys(declaration?.[side] ?? {})) {
        this[side].get(name)?.servers.add(mod);
      }
    }
  }
}
