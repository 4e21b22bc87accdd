import type { QuerySpec } from "../formats/documents.ts";
import type { Mod } from "../mod/mod.ts";
import type { ComponentType } from "../vocabulary/types.ts";
import type { Vocabulary } from "../vocabulary/vocabulary.ts";
import type { EntityStore } from "./entity-store.ts";
import type { Group } from "./group.ts";
import { Segment } from "./segment.ts";

/** The entities that a system asks for: by owner, then class, then id. */
export class Query {
  readonly name: string;
  readonly required: ReadonlySet<ComponentType>;
  segments: Segment[] = [];
  count = 0;
  /** The segments that are not empty. Unlike their total, it depends on the state alone. */
  occupiedSegments = 0;
  readonly #mod: Mod;
  readonly #excluded: ComponentType[];
  readonly #ownOnly: boolean;
  /** False when it needs a component of a mod that is not loaded. */
  readonly #satisfiable: boolean;
  #shapeVersion = -1;

  constructor(name: string, spec: QuerySpec, mod: Mod, { components }: Vocabulary) {
    const known = (names: string[]): ComponentType[] =>
      names.flatMap((component) => components.find(component) ?? []);
    const required = known(spec.with);
    this.name = name;
    this.required = new Set(required);
    this.#mod = mod;
    this.#excluded = known(spec.without ?? []);
    this.#ownOnly = spec.own ?? false;
    this.#satisfiable = required.length === spec.with.length;
  }

  /** Brings the segments up to date. It allocates only if entities have come or gone. */
  refresh(store: EntityStore, hiddenMods: ReadonlySet<string>): void {
    if (this.#shapeVersion !== store.shapeVersion) this.#findSegments(store);
    this.count = 0;
    this.occupiedSegments = 0;
    for (let index = 0; index < this.segments.length; index++) {
      const segment = this.segments[index];
      segment.refresh(this.#visibleMembers(segment.group, hiddenMods));
      this.count += segment.count;
      if (segment.count > 0) this.occupiedSegments++;
    }
  }

  #visibleMembers(group: Group, hiddenMods: ReadonlySet<string>): number {
    if (hiddenMods.has(group.owner.id)) return 0;
    return group.allowances.has(this.#mod) ? group.funded : group.members.count;
  }

  #findSegments(store: EntityStore): void {
    this.#shapeVersion = store.shapeVersion;
    this.segments = [];
    if (!this.#satisfiable) return;
    for (const group of store.groups) {
      if (this.#ownOnly && group.owner !== this.#mod) continue;
      const required = [...this.required].flatMap((type) => group.components.get(type) ?? []);
      if (required.length < this.required.size) continue;
      const excluded = this.#excluded.flatMap((type) => group.components.get(type) ?? []);
      this.segments.push(new Segment(group, required, excluded));
    }
  }
}
