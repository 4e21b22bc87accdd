// Documents compiled for a running world. A handle is what a mod's code holds: a position in one of
// the vocabulary's lists, from 1. Handle 0 stands for something whose mod is not loaded.
import type { ComponentDocument, EventDocument, FieldDocument } from "../formats/documents.ts";
import type { ValueLayout } from "../formats/values.ts";
import type { Mod } from "../mod/mod.ts";

export const ABSENT = 0;

/** One field of a component or an event. */
export interface ColumnType<Parent> {
  readonly handle: number;
  readonly name: string;
  readonly parent: Parent;
  /** Its position among its parent's columns, which are sorted by name. */
  readonly index: number;
  /** Where it starts in its parent's packed record. */
  readonly offset: number;
  readonly layout: ValueLayout;
}

interface Named<Document> {
  readonly handle: number;
  readonly name: string;
  readonly document: Document;
  /** Absent for `core` vocabulary that no mod has claimed. */
  readonly provider: Mod | undefined;
}

export interface RecordType<Document, Self> extends Named<Document> {
  readonly columns: ColumnType<Self>[];
  /** Every column's default, packed. */
  readonly defaults: Uint8Array;
}

export interface ComponentType extends RecordType<ComponentDocument, ComponentType> {}
export interface EventType extends RecordType<EventDocument, EventType> {}
export interface FieldType extends Named<FieldDocument> {}

export interface ClassType {
  readonly handle: number;
  readonly id: string;
  /** The components that its entities always carry, each with its packed starting values. */
  readonly components: ReadonlyMap<ComponentType, Uint8Array>;
}

/** A column's bytes within a packed record of its parent. */
export function sliceOf(record: Uint8Array, column: ColumnType<unknown>): Uint8Array {
  return record.subarray(column.offset, column.offset + column.layout.bytes);
}

export function labelOf(column: ColumnType<{ name: string }>): string {
  return `${column.parent.name}.${column.name}`;
}
