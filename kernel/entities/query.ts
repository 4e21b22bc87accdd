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
  /** Those that hold a match, or that had to be searched. They depend on the state alone. */
  readonly segments: Segment[] = [];
  count = 0;
  /** In a guest's kernel: it gives no entity but this one. */
  only: number | undefined;
  readonly #mod: Mod;
  readonly #required: ComponentType[];
  readonly #excluded: ComponentType[];
  readonly #ownOnly: boolean;
  /** False when it needs a component of a mod that is not loaded. */
  readonly #satisfiable: boolean;
  /** The groups that carry its rarest component. */
  #candidates: readonly Group[] = [];
  /** For each, null if it cannot match. Filled as they are shown, so a hidden one costs little. */
  #candidateSegments: (Segment | null | undefined)[] = [];
  /** Kept, so that a stranger who adds a group does not make this query search all the others. */
  readonly #segmentOf = new WeakMap<Group, Segment>();
  #shapeVersion = -1;
  #unbilledLookups = 0;

  constructor(name: string, spec: QuerySpec, mod: Mod, { components }: Vocabulary) {
    const known = (names: string[]): ComponentType[] =>
      names.flatMap((component) => components.find(component) ?? []);
    this.name = name;
    this.#mod = mod;
    this.#required = known(spec.with);
    this.required = new Set(this.#required);
    this.#excluded = known(spec.without ?? []);
    this.#ownOnly = spec.own ?? false;
    this.#satisfiable = this.#required.length === spec.with.length;
  }

  /** Brings the segments up to date. It allocates only if entities have come or gone. */
  refresh(store: EntityStore, hiddenMods: ReadonlySet<string>): void {
    if (this.#shapeVersion !== store.shapeVersion) this.#findCandidates(store);
    this.count = 0;
    this.#unbilledLookups = 0;
    let used = 0;
    for (let index = 0; index < this.#candidates.length; index++) {
      const visible = this.#visibleMembers(this.#candidates[index], hiddenMods);
      const segment = visible > 0 ? this.#segmentAt(index) : null;
      if (!segment) continue;
      segment.refresh(visible, this.only);
      this.count += segment.count;
      this.#unbilledLookups += segment.lookups;
      if (segment.count > 0 || segment.lookups > 0) this.segments[used++] = segment;
    }
    if (this.segments.length > used) this.segments.length = used;
  }

  matches(store: EntityStore, entity: number): boolean {
    const group = store.groupOf(entity);
    if (!group || !this.#satisfiable || (this.#ownOnly && group.owner !== this.#mod)) return false;
    const isCarried = (type: ComponentType): boolean => store.has(entity, type);
    return this.#required.every(isCarried) && !this.#excluded.some(isCarried);
  }

  /** The searches that the last refresh took, or would have without a cache; then 0. */
  takeLookups(): number {
    const lookups = this.#unbilledLookups;
    this.#unbilledLookups = 0;
    return lookups;
  }

  #visibleMembers(group: Group, hiddenMods: ReadonlySet<string>): number {
    if (this.#ownOnly ? group.owner !== this.#mod : hiddenMods.has(group.owner.id)) return 0;
    return group.allowances.has(this.#mod) ? group.funded : group.members.count;
  }

  #findCandidates(store: EntityStore): void {
    this.#shapeVersion = store.shapeVersion;
    if (!this.#satisfiable) return;
    this.#candidates = this.#required
      .map((type) => store.groupsWith(type))
      .reduce((best, groups) => (groups.length < best.length ? groups : best));
    this.#candidateSegments = new Array(this.#candidates.length);
  }

  #segmentAt(index: number): Segment | null {
    const known = this.#candidateSegments[index];
    if (known !== undefined) return known;
    const group = this.#candidates[index];
    const segment = this.#admits(group) ? (this.#segmentOf.get(group) ?? this.#add(group)) : null;
    this.#candidateSegments[index] = segment;
    return segment;
  }

  #admits({ components, classType }: Group): boolean {
    if (!this.#required.every((type) => components.has(type))) return false;
    return !this.#excluded.some((type) => classType.components.has(type));
  }

  #add(group: Group): Segment {
    const segment = new Segment(group, this.#required, this.#excluded);
    this.#segmentOf.set(group, segment);
    return segment;
  }
}
