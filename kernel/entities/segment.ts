import type { ComponentType } from "../vocabulary/types.ts";
import type { Group } from "./group.ts";
import type { Rows } from "./rows.ts";

/** The rows of one group that match a query. */
export class Segment {
  readonly group: Group;
  /** How many of the matching rows the running call is shown. They are always the first. */
  count = 0;
  readonly #required: Rows[];
  readonly #excluded: Rows[];
  /** For each `Rows` whose matches are not simply its first rows, where they are. */
  readonly #scattered = new Map<Rows, Int32Array>();
  /** The matches' positions among the group's members; undefined when all members match. */
  #members: Int32Array | undefined;
  #version = -1;

  constructor(group: Group, required: Rows[], excluded: Rows[]) {
    this.group = group;
    this.#required = required;
    this.#excluded = excluded;
  }

  /** Shows the matches among the group's first `visibleMembers`. */
  refresh(visibleMembers: number): void {
    if (this.#version !== this.group.version) this.#match();
    const members = this.#members;
    let count = Math.min(visibleMembers, members?.length ?? this.group.members.count);
    while (members && count > 0 && members[count - 1] >= visibleMembers) count--;
    this.count = count;
  }

  rowsOf(type: ComponentType): Rows {
    return this.group.components.get(type) as Rows;
  }

  /** The row of each match, or undefined when match `n` is row `n` and one copy will do. */
  positionsIn(rows: Rows): Int32Array | undefined {
    return this.#scattered.get(rows);
  }

  entityAt(match: number): number {
    return this.group.members.idAt(this.#members?.[match] ?? match);
  }

  #match(): void {
    const { members, version } = this.group;
    this.#version = version;
    this.#members = undefined;
    this.#scattered.clear();
    const partial = this.#required.filter(({ count }) => count < members.count);
    const excluded = this.#excluded.filter(({ count }) => count > 0);
    if (partial.length === 0 && excluded.length === 0) return;

    const [smallest = members] = partial.sort((a, b) => a.count - b.count);
    const entities = Uint32Array.from(smallest.ids.current.lanes.subarray(0, smallest.count));
    const matches = entities.filter(
      (entity) =>
        partial.every((rows) => rows.rowOf(entity) >= 0) &&
        excluded.every((rows) => rows.rowOf(entity) < 0),
    );
    for (const rows of [members, ...this.#required]) {
      const positions = Int32Array.from(matches, (entity) => rows.rowOf(entity));
      if (rows === members) this.#members = positions;
      // Positions ascend, so the last tells whether they are 0, 1, 2...
      if ((positions.at(-1) ?? -1) >= positions.length) this.#scattered.set(rows, positions);
    }
  }
}
