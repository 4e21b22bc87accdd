import type { ComponentType } from "../vocabulary/types.ts";
import type { Group } from "./group.ts";
import type { Rows } from "./rows.ts";

/** Moves the entities that `rows` holds, or else those that it lacks, to the front of the list. */
function narrow(entities: Uint32Array, rows: Rows, keepHeld: boolean): Uint32Array {
  let kept = 0;
  let row = 0;
  for (let index = 0; index < entities.length; index++) {
    row = rows.seek(entities[index], row);
    const isHeld = row < rows.count && rows.idAt(row) === entities[index];
    if (isHeld === keepHeld) entities[kept++] = entities[index];
  }
  return entities.subarray(0, kept);
}

/** The row of each entity, or undefined if those are 0, 1, 2... */
function positionsOf(entities: Uint32Array, rows: Rows): Int32Array | undefined {
  const last = entities.length - 1;
  if (last < 0 || rows.idAt(last) === entities[last]) return undefined;
  const positions = new Int32Array(entities.length);
  let row = 0;
  for (let index = 0; index <= last; index++) {
    row = rows.seek(entities[index], row);
    positions[index] = row;
  }
  return positions;
}

/** The rows of one group that match a query. */
export class Segment {
  readonly group: Group;
  /** How many matching rows the running call is shown. */
  count = 0;
  /** The searches that finding them takes. It depends on the state alone, so it can be billed. */
  lookups = 0;
  readonly #required: readonly ComponentType[];
  readonly #excluded: readonly ComponentType[];
  /** For each `Rows` whose matches are not simply its first rows, where they are. */
  readonly #scattered = new Map<Rows, Int32Array>();
  #version = -1;
  #visibleMembers = 0;
  #only: number | undefined;

  constructor(
    group: Group,
    required: readonly ComponentType[],
    excluded: readonly ComponentType[],
  ) {
    this.group = group;
    this.#required = required;
    this.#excluded = excluded;
  }

  /** Shows the matches among the group's first `visibleMembers`, or `only` that one of them. */
  refresh(visibleMembers: number, only?: number): void {
    const isAskedAgain = this.#visibleMembers === visibleMembers && this.#only === only;
    if (this.#version === this.group.version && isAskedAgain) return;
    this.#only = only;
    this.#version = this.group.version;
    this.#visibleMembers = visibleMembers;
    this.count = Math.min(visibleMembers, this.group.members.count);
    this.lookups = 0;
    if (this.#scattered.size > 0) this.#scattered.clear();
    if (this.count > 0) this.#match();
  }

  rowsOf(type: ComponentType): Rows {
    return this.group.components.get(type) as Rows;
  }

  /** The row of each match, or undefined when match `n` is row `n` and one copy will do. */
  positionsIn(rows: Rows): Int32Array | undefined {
    return this.#scattered.get(rows);
  }

  entityAt(match: number): number {
    const { members } = this.group;
    return members.idAt(this.#scattered.get(members)?.[match] ?? match);
  }

  #match(): void {
    const { members, components } = this.group;
    const required = this.#required.map((type) => this.rowsOf(type));
    const partial = required.filter(({ count }) => count < members.count);
    const excluded = this.#excluded.flatMap((type) => components.get(type) ?? []);
    if (partial.length === 0 && excluded.length === 0 && this.#only === undefined) return;

    const [smallest = members, ...others] = partial.sort((a, b) => a.count - b.count);
    const candidates = smallest.seek(members.idAt(this.count - 1) + 1, 0);
    let matches = smallest.ids.current.lanes.slice(0, candidates) as Uint32Array;
    if (this.#only !== undefined) matches = matches.filter((entity) => entity === this.#only);
    for (const rows of others) matches = narrow(matches, rows, true);
    for (const rows of excluded) matches = narrow(matches, rows, false);
    this.count = matches.length;
    this.lookups = candidates * (1 + partial.length + excluded.length);

    const amongMembers = positionsOf(matches, members);
    for (const rows of [members, ...required]) {
      const positions = rows.count === members.count ? amongMembers : positionsOf(matches, rows);
      if (positions) this.#scattered.set(rows, positions);
    }
  }
}
