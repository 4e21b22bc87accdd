// Shapes for objects that are told apart by their `kind`, such as messages and inputs.
import { isPlainObject, must, oneOf, record, type Shape, text, under } from "./shapes.ts";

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
