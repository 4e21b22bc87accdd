// What the tables of messages are made of.
import { MAX_ENTITY } from "../../../kernel/entities/entity-store.ts";
import {
  between,
  isPlainObject,
  lanes,
  matching,
  must,
  oneOf,
  record,
  refined,
  type Shape,
  text,
  tuple,
  under,
  whole,
} from "../../../kernel/formats/shapes.ts";
import { MAX_PLAYERS } from "../../../kernel/players/inputs.ts";
import type { Vec3 } from "../../../kernel/space/pose.ts";

export const MAX_LOOK_BYTES = 160;
export const MAX_NAME_LENGTH = 32;

type FieldShapes = Record<string, Shape<unknown>>;
type ValueOf<Field> = Field extends Shape<infer Value> ? Value : never;
type Optional<Fields> = {
  [Key in keyof Fields]: undefined extends ValueOf<Fields[Key]> ? Key : never;
}[keyof Fields];

/** The object whose fields have these shapes. */
export type Shaped<Fields> = {
  [Key in Exclude<keyof Fields, Optional<Fields>>]: ValueOf<Fields[Key]>;
} & { [Key in Optional<Fields>]?: ValueOf<Fields[Key]> };

/** The union that a table of kinds, each with its fields, describes. */
export type UnionOf<Table> = {
  [Kind in keyof Table]: { kind: Kind } & Shaped<Table[Kind]>;
}[keyof Table];

export function unionOf<Table extends Record<string, FieldShapes>>(
  table: Table,
): Shape<UnionOf<Table>> {
  const shapes = new Map<unknown, Shape<unknown>>(
    Object.entries(table).map(([kind, fields]) => [
      kind,
      record<object>({ ...fields, kind: text() }),
    ]),
  );
  const kind = oneOf(...shapes.keys());
  return (value) => {
    must(isPlainObject(value), "an object");
    const shape = shapes.get(under("kind", kind, value.kind)) as Shape<UnionOf<Table>>;
    return shape(value);
  };
}

export const finite = matching<number>(Number.isFinite, "a finite number");
export const vec3 = tuple<Vec3>(finite, finite, finite);
export const unit = between(-1, 1);
export const u32 = whole(0, 0xffff_ffff);
export const tick = whole();
export const slot = whole(0, MAX_PLAYERS - 1);
export const eid = whole(1, MAX_ENTITY);

/** They are copied, so that keeping them does not keep the whole message. */
export function bytes(maxLength: number): Shape<Uint8Array> {
  const fits = (value: Uint8Array): boolean => value.length <= maxLength;
  const shape = refined(lanes<Uint8Array>(Uint8Array), fits, `at most ${maxLength} bytes`);
  return (value) => new Uint8Array(shape(value));
}

export const look = bytes(MAX_LOOK_BYTES);
