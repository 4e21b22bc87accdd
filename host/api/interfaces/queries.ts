import type { ColumnAccess } from "../../../kernel/call/column-access.ts";
import type { Query } from "../../../kernel/entities/query.ts";
import type { ColumnType, ComponentType } from "../../../kernel/vocabulary/types.ts";
import { hostFunction, type ListSource } from "../abi/declaration.ts";
import type { HostContext } from "../context.ts";
import { ENTITY_WRITE } from "./entities.ts";

/** For each run of rows that share an owner and a class, since each is copied separately. */
const FUEL_PER_SEGMENT = 100;
/** Once a call, for each search that it takes to find rows by a component that only some carry. */
const FUEL_PER_LOOKUP = 5;
/** A write drafts and checks the whole stored column, rows that the query leaves out included. */
const FUEL_PER_LANE_WRITTEN = 1;
/** Rows that had to be searched for may not be contiguous, and are then copied one by one. */
const FUEL_PER_ROW_GATHERED = 2;
const FUEL_PER_BYTE_GATHERED = 2;
const ENTITY_BYTES = 4;

/** The rows being returned. One serves every call, because the glue uses it up at once. */
class RowsSource implements ListSource {
  length = 0;
  #access: ColumnAccess | undefined;
  #query: Query | undefined;
  #column: ColumnType<ComponentType> | undefined;

  of(access: ColumnAccess, query: Query, column?: ColumnType<ComponentType>): this {
    this.length = query.count * (column?.layout.bytes ?? 1);
    this.#access = access;
    this.#query = query;
    this.#column = column;
    return this;
  }

  fill(bytes: Uint8Array): void {
    this.#access?.read(this.#query as Query, this.#column, bytes);
    this.#access = this.#query = this.#column = undefined;
  }
}

const rows = new RowsSource();
const NO_BYTES = new Uint8Array();

function chargedQuery(context: HostContext, index: number): Query {
  const query = context.call.columns.query(index);
  context.charge(query.segments.length * FUEL_PER_SEGMENT + query.takeLookups() * FUEL_PER_LOOKUP);
  return query;
}

function chargeGathering({ charge }: HostContext, { segments }: Query, rowBytes: number): void {
  let count = 0;
  for (let index = 0; index < segments.length; index++) {
    if (segments[index].lookups > 0) count += segments[index].count;
  }
  if (count > 0) charge(count * (FUEL_PER_ROW_GATHERED + rowBytes * FUEL_PER_BYTE_GATHERED));
}

function storedRows({ segments }: Query, type: ComponentType): number {
  let count = 0;
  for (let index = 0; index < segments.length; index++) {
    count += segments[index].group.components.get(type)?.count ?? 0;
  }
  return count;
}

export const queries = {
  doc:
    "The running system's rows, a column at a time. A query is named by its position " +
    "among the system's `queries`, sorted by name. Rows are ordered by owner, class and " +
    "entity. Selecting by a component that was added, rather than part of the class, " +
    "costs more for each row.",
  functions: {
    count: hostFunction({
      doc: "How many rows the query has.",
      capabilities: ["entity.read"],
      fuel: 100,
      params: [["query", "u32"]],
      result: "u32",
      run: (context, query) => chargedQuery(context, query).count,
    }),
    entities: hostFunction({
      doc: "Each row's entity.",
      capabilities: ["entity.read"],
      fuel: 200,
      params: [["query", "u32"]],
      result: "list<u32>",
      run(context, index) {
        const query = chargedQuery(context, index);
        chargeGathering(context, query, ENTITY_BYTES);
        return rows.of(context.call.columns, query);
      },
    }),
    read: hostFunction({
      doc: "Each row's value of one column, end to end.",
      capabilities: ["entity.read"],
      fuel: 200,
      params: [
        ["query", "u32"],
        ["column", "u32"],
      ],
      result: "list<u8>",
      run(context, index, handle) {
        const query = chargedQuery(context, index);
        const column = context.vocabulary.columns.at(handle);
        if (!column) return NO_BYTES;
        context.call.columns.requireReadable(query, column);
        chargeGathering(context, query, column.layout.bytes);
        return rows.of(context.call.columns, query, column);
      },
    }),
    write: hostFunction({
      doc: "Hands a column back. Rows that the mod may not change must be as it read them.",
      capabilities: ENTITY_WRITE,
      fuel: 200,
      params: [
        ["query", "u32"],
        ["column", "u32"],
        ["values", "list<u8>"],
      ],
      run(context, index, handle, values) {
        const query = chargedQuery(context, index);
        const column = context.vocabulary.columns.at(handle);
        if (!column) return;
        const lanes = storedRows(query, column.parent) * column.layout.lanes;
        context.charge(lanes * FUEL_PER_LANE_WRITTEN);
        chargeGathering(context, query, column.layout.bytes);
        context.call.columns.write(query, column, values);
      },
    }),
  },
};
