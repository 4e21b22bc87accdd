import type { Column } from "../entities/column.ts";
import type { Group } from "../entities/group.ts";
import type { Query } from "../entities/query.ts";
import type { Segment } from "../entities/segment.ts";
import { invalid } from "../mod/fault.ts";
import { type ColumnType, type ComponentType, labelOf } from "../vocabulary/types.ts";
import { mayWrite, mayWriteLeased, writeDenial } from "./authority.ts";
import { firstInvalid, invalidValue } from "./bounds.ts";
import { FloatScanner } from "./float-scanner.ts";
import { type Pending, requireDeclared, type Scope } from "./scope.ts";
import { sliceView } from "./slice-view.ts";

type ComponentColumn = ColumnType<ComponentType>;

/** Under this, making a view to copy from costs more than a loop. */
const BULK_COPY_BYTES = 64;

function copyOut(
  column: Column,
  segment: Segment,
  at: Int32Array | undefined,
  into: Uint8Array,
  offset: number,
): void {
  const { bytes } = column.layout;
  if (!at) {
    into.set(column.current.prefix(segment.count * bytes), offset);
    return;
  }
  const stored = column.current.bytes;
  for (let match = 0; match < segment.count; ) {
    const end = endOfRun(at, match, segment.count);
    copyBytes(stored, at[match] * bytes, into, offset + match * bytes, (end - match) * bytes);
    match = end;
  }
}

function copyIn(
  column: Column,
  { count }: Segment,
  at: Int32Array | undefined,
  values: Uint8Array,
): void {
  const { bytes } = column.layout;
  for (let match = 0; match < count; ) {
    const end = at ? endOfRun(at, match, count) : count;
    const row = at ? at[match] : match;
    copyBytes(values, match * bytes, column.draft.bytes, row * bytes, (end - match) * bytes);
    match = end;
  }
}

/** Just past the last match whose row follows on from that of `start`. */
function endOfRun(positions: Int32Array, start: number, count: number): number {
  let end = start + 1;
  while (end < count && positions[end] === positions[end - 1] + 1) end++;
  return end;
}

function copyBytes(
  from: Uint8Array,
  start: number,
  to: Uint8Array,
  at: number,
  length: number,
): void {
  if (length >= BULK_COPY_BYTES) to.set(from.subarray(start, start + length), at);
  else for (let byte = 0; byte < length; byte++) to[at + byte] = from[start + byte];
}

function differs(column: Column, row: number, values: Uint8Array, match: number): boolean {
  const { bytes } = column.layout;
  const stored = column.current.bytes;
  for (let byte = 0; byte < bytes; byte++) {
    if (stored[row * bytes + byte] !== values[match * bytes + byte]) return true;
  }
  return false;
}

/** Moves a query's rows to and from a mod, a whole column at a time. Whole groups make no garbage. */
export class ColumnAccess implements Pending {
  readonly #scope: Scope;
  readonly #scanner = FloatScanner.shared();
  readonly #refreshedIn = new Map<Query, number>();
  // Filled up to `#draftCount`, and never shortened: that would free and reallocate them.
  readonly #drafts: Column[] = [];
  readonly #draftGroups: Group[] = [];
  #draftCount = 0;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** The running system's query at that position, by name. */
  query(index: number): Query {
    const { system, state, hiddenMods, serial } = this.#scope;
    const query = system.queries[index];
    if (!query) throw invalid(`${system.id} declares no query ${index}.`);
    if (this.#refreshedIn.get(query) !== serial) query.refresh(state.entities, hiddenMods);
    this.#refreshedIn.set(query, serial);
    return query;
  }

  requireReadable(query: Query, column: ComponentColumn): void {
    requireDeclared(this.#scope.system, "reads", column.parent);
    if (query.required.has(column.parent)) return;
    throw invalid(`query "${query.name}" does not include "${column.parent.name}".`);
  }

  /** Fills `into` with the rows' entity ids or, given a column, its values. */
  read(query: Query, type: ComponentColumn | undefined, into: Uint8Array): void {
    let offset = 0;
    for (let index = 0; index < query.segments.length; index++) {
      const segment = query.segments[index];
      if (segment.count === 0) continue;
      const rows = type ? segment.rowsOf(type.parent) : segment.group.members;
      const column = type ? rows.columns[type.index] : rows.ids;
      copyOut(column, segment, segment.positionsIn(rows), into, offset);
      offset += segment.count * column.layout.bytes;
    }
  }

  write(query: Query, type: ComponentColumn, values: Uint8Array): void {
    requireDeclared(this.#scope.system, "writes", type.parent);
    this.requireReadable(query, type);
    const expected = query.count * type.layout.bytes;
    if (values.length !== expected) {
      throw invalid(`${labelOf(type)} takes ${expected} bytes here, not ${values.length}.`);
    }
    if (query.only !== this.#scope.state.predicted) return;
    this.#scope.enlist(this);
    let offset = 0;
    for (let index = 0; index < query.segments.length; index++) {
      const segment = query.segments[index];
      const length = segment.count * type.layout.bytes;
      if (length > 0) this.#writeSegment(segment, type, sliceView(values, index, offset, length));
      offset += length;
    }
  }

  commit(): void {
    for (let index = 0; index < this.#draftCount; index++) {
      this.#drafts[index].adoptDraft();
      this.#draftGroups[index].rewritten = true;
    }
  }

  reset(): void {
    for (let index = 0; index < this.#draftCount; index++) this.#drafts[index].drafted = false;
    this.#draftCount = 0;
  }

  #writeSegment(segment: Segment, type: ComponentColumn, values: Uint8Array): void {
    const scope = this.#scope;
    const { nextEntity } = scope;
    const rows = segment.rowsOf(type.parent);
    const column = rows.columns[type.index];
    const positions = segment.positionsIn(rows);
    if (!mayWrite(scope, segment.group, type.parent)) {
      let changesLeased = false;
      // Handing back rows that it may only read is fine, so long as they are unchanged.
      for (let match = 0; match < segment.count; match++) {
        if (!differs(column, positions ? positions[match] : match, values, match)) continue;
        const entity = segment.entityAt(match);
        changesLeased = mayWriteLeased(scope, entity, type.parent);
        if (!changesLeased) throw writeDenial(scope, segment.group, type.parent, entity);
      }
      if (!changesLeased) return;
    }

    const { draft, layout } = column;
    if (segment.count === rows.count && !column.drafted) {
      draft.bytes.set(values);
    } else if (column.drafted) {
      mergeChanges(column, segment, positions, values);
    } else {
      draft.bytes.set(column.current.prefix(rows.count * layout.bytes));
      copyIn(column, segment, positions, values);
    }
    this.#keepDraft(column, segment.group);
    if (this.#scanner.isSurelyValid(layout, draft.bytes, rows.count)) return;
    const row = firstInvalid(layout, draft.lanes, rows.count, nextEntity);
    if (row < 0) return;
    throw invalidValue(`${labelOf(type)} of entity ${rows.idAt(row)}`, layout, draft.lanes, row);
  }

  #keepDraft(column: Column, group: Group): void {
    if (column.drafted) return;
    column.drafted = true;
    this.#drafts[this.#draftCount] = column;
    this.#draftGroups[this.#draftCount++] = group;
  }
}

/** Only changed rows are taken, so that two queries that overlap do not undo each other. */
function mergeChanges(
  column: Column,
  segment: Segment,
  positions: Int32Array | undefined,
  values: Uint8Array,
): void {
  const { bytes } = column.layout;
  const draft = column.draft.bytes;
  for (let match = 0; match < segment.count; match++) {
    const row = positions ? positions[match] : match;
    if (differs(column, row, values, match))
      copyBytes(values, match * bytes, draft, row * bytes, bytes);
  }
}
