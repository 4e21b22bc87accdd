import { namespaceOf } from "../../../kernel/formats/names.ts";
import {
  CURSOR_MEMBERS,
  type CursorColumn,
  columnAccessors,
  columnGlobals,
  cursorGlobals,
  cursorMembers,
  laneSuffixes,
  NO_ROW,
} from "./cursors.ts";
import { camelIdentifier, indented, NameScope } from "./identifiers.ts";
import type { QueryPlan } from "./plan.ts";
import { lazy } from "./values.ts";

/** Two components with a field of one name: the first keeps it, and the other adds its own name. */
function columnsOf({ className, components }: QueryPlan, modId: string): CursorColumn[] {
  const names = new NameScope([...CURSOR_MEMBERS, "at", "entity"]);
  const isOwn = (name: string): number => Number(namespaceOf(name) === modId);
  const ownFirst = components.toSorted((a, b) => isOwn(b.record.name) - isOwn(a.record.name));
  const columns = ownFirst.flatMap(({ record, writable }) =>
    record.values.map((value) => {
      const name = names.claim(value.name, camelIdentifier(`${record.className} ${value.name}`));
      return { record, value, name, writable, base: `${className}$${name}` };
    }),
  );
  return columns.map((column) => ({
    ...column,
    laneNames: laneSuffixes(column.value).map((lane) => names.claim(column.name + lane)),
  }));
}

function accessorsOf(self: string, columns: CursorColumn[], row: string): string[] {
  const id = `load<u32>(${self}$$ids + ${row} * 4)`;
  return [
    `@inline get entity(): Entity { ${self}$$useIds; return changetype<Entity>(${id}); }`,
    ...columns.flatMap((column) => columnAccessors(column, row)),
  ];
}

function transferCode(self: string, columns: CursorColumn[]): string[] {
  const reads = columns.map(
    ({ base }) => `if (${base}$handle) ${base} = $.readColumn(query, ${base}$handle);`,
  );
  const writes = columns
    .filter(({ writable }) => writable)
    .map(({ base, value }) => {
      const values = `${base}, ${self}$$count * ${value.bytes}`;
      return `if (${base}$isSet) $.queriesWrite(query, ${base}$handle, ${values});`;
    });
  return [
    `export function ${self}$$open(query: u32): ${self} {`,
    `  ${self}$$row = ${NO_ROW};`,
    `  ${self}$$count = $.queriesCount(query);`,
    `  if (${self}$$count > 0) {`,
    `    if (${self}$$wantsIds) ${self}$$ids = $.readEntities(query);`,
    ...indented(indented(reads)),
    "  }",
    `  return changetype<${self}>(1);`,
    "}",
    `export function ${self}$$close(query: u32): void {`,
    `  if (${self}$$count === 0) return;`,
    ...indented(writes),
    "}",
  ];
}

/** The cursor class that a system receives for one of its queries. */
export function queryCode(query: QueryPlan, modId: string): string[] {
  const { className: self, rowName } = query;
  const columns = columnsOf(query, modId);
  return [
    ...cursorGlobals(self),
    `let ${self}$$ids: usize = 0;`,
    `let ${self}$$wantsIds: bool = false;`,
    lazy(`const ${self}$$useIds: bool = (${self}$$wantsIds = true);`),
    ...columns.flatMap(columnGlobals),
    `/** Entities with ${query.components.map(({ record }) => record.name).join(", ")}. */`,
    `@unmanaged export class ${self} {`,
    ...indented(cursorMembers(self, "row")),
    "  /** Any row, without moving the cursor. */",
    `  @inline at(row: i32): ${rowName} {`,
    `    if ((row as u32) >= (${self}$$count as u32)) $.failRow(row, ${self}$$count);`,
    `    return changetype<${rowName}>(row + 1);`,
    "  }",
    ...indented(accessorsOf(self, columns, `${self}$$row`)),
    "}",
    `/** One row of \`${self}\`. It lasts until the system returns. */`,
    `@unmanaged export class ${rowName} {`,
    ...indented(accessorsOf(self, columns, "(changetype<i32>(this) - 1)")),
    "}",
    ...transferCode(self, columns),
  ];
}
