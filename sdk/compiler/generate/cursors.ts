// What queries and inboxes share: a cursor over columns. Its state is in globals rather than in an
// object, so that the optimiser can keep it in registers.
import { docComment, KEYWORDS } from "./identifiers.ts";
import type { RecordPlan, ValuePlan } from "./plan.ts";
import { handleOf, lanesOf, lazy, loadCode, storeCode, typeOf } from "./values.ts";

export const CURSOR_MEMBERS = [...KEYWORDS, "next", "rewind", "length"];

export interface CursorColumn {
  record: RecordPlan;
  value: ValuePlan;
  /** The accessor's name, and those of a vector's lanes. */
  name: string;
  laneNames: string[];
  /** The global that holds the column's address, and the stem of its other globals' names. */
  base: string;
  writable: boolean;
}

/** Before the first row and after the last. */
export const NO_ROW = "$.NO_ROW";

export function cursorGlobals(self: string): string[] {
  return [`let ${self}$$row: i32 = ${NO_ROW};`, `let ${self}$$count: i32 = 0;`];
}

/** Only columns that the mod's code mentions are fetched, and only those that it sets go back. */
export function columnGlobals({ record, value, base, writable }: CursorColumn): string[] {
  const writing = [
    `let ${base}$isSet: bool = false;`,
    lazy(`const ${base}$set: bool = (${base}$isSet = true);`),
  ];
  return [
    `let ${base}: usize = 0;`,
    `let ${base}$handle: u32 = 0;`,
    lazy(`const ${base}$use: u32 = (${base}$handle = ${handleOf(record, value)});`),
    ...(writable ? writing : []),
  ];
}

export function cursorMembers(self: string, noun: string): string[] {
  return [
    `/** How many ${noun}s there are. */`,
    `@inline get length(): i32 { return ${self}$$count; }`,
    `/** Moves to the next ${noun}. After the last it gives false, and starts again. */`,
    "@inline next(): bool {",
    `  let row = ${self}$$row + 1;`,
    // `NO_ROW` is past any count, so one test finds both ends of the loop.
    `  if (row >= ${self}$$count) {`,
    `    row = ${self}$$row === ${NO_ROW} && ${self}$$count > 0 ? 0 : ${NO_ROW};`,
    "  }",
    `  ${self}$$row = row;`,
    `  return row !== ${NO_ROW};`,
    "}",
    "/** Starts again, after leaving a loop early. */",
    `@inline rewind(): void { ${self}$$row = ${NO_ROW}; }`,
  ];
}

/**
 * A vector in a column that the system cannot set stays as it is, so it is used where it lies. The
 * idle store makes a cursor that is off its rows trap here, where the fault can say why.
 */
function getterCode({ value, writable }: CursorColumn): string {
  if (writable || lanesOf(value).length === 0) return `return ${loadCode(value)};`;
  return `store<u32>(at, load<u32>(at)); return changetype<${typeOf(value)}>(at);`;
}

/** `row` is an expression for the row's number. */
export function columnAccessors(column: CursorColumn, row: string): string[] {
  const { value, base, writable } = column;
  // These may be of any size, so `NO_ROW` may not take its address out of bounds.
  const checkedRow = ["string", "floats"].includes(value.spec.type) ? `$.requireRow(${row})` : row;
  const locate = `${base}$use; const at = ${base} + ${checkedRow} * ${value.bytes};`;
  const property = (name: string, type: string, get: string, set: string[]): string[] => [
    `@inline get ${name}(): ${type} { ${locate} ${get} }`,
    ...(writable
      ? [`@inline set ${name}(value: ${type}) { ${base}$set; ${locate} ${set.join(" ")} }`]
      : []),
  ];
  const lanes = column.laneNames.flatMap((name, lane) =>
    property(name, "f32", `return load<f32>(at, ${4 * lane});`, [
      `store<f32>(at, value, ${4 * lane});`,
    ]),
  );
  return [
    ...docComment(value.spec.description),
    ...property(column.name, typeOf(value), getterCode(column), storeCode(value, "at", "value")),
    ...lanes,
  ];
}

/** `positionX`, `positionY` and `positionZ` reach one lane without making a vector. */
export function laneSuffixes(value: ValuePlan): string[] {
  return value.spec.type === "vec3" ? lanesOf(value).map((lane) => lane.toUpperCase()) : [];
}
