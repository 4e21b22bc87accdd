import {
  CURSOR_MEMBERS,
  type CursorColumn,
  columnAccessors,
  columnGlobals,
  cursorGlobals,
  cursorMembers,
  NO_ROW,
} from "./cursors.ts";
import { camelIdentifier, docComment, indented, NameScope, parameterName } from "./identifiers.ts";
import type { RecordPlan } from "./plan.ts";
import { bindingsOf, defaultCode, enumsOf, handleOf, storeCode, typeOf } from "./values.ts";

function columnsOf(record: RecordPlan): CursorColumn[] {
  const names = new NameScope([...CURSOR_MEMBERS, "sender", "instigator"]);
  return record.values.map((value) => {
    const name = names.claim(value.name, camelIdentifier(`${record.className} ${value.name}`));
    const base = `${record.className}$${name}$column`;
    return { record, value, name, laneNames: [], writable: false, base };
  });
}

function raiseCode(record: RecordPlan): string[] {
  const { className: self, values } = record;
  const params = values.map(
    (value) => `${parameterName(value.name)}: ${typeOf(value)} = ${defaultCode(value)}`,
  );
  const player = new NameScope(values.map(({ name }) => parameterName(name))).claim("instigator");
  params.push(`${player}: Entity = Entity.NONE`);
  const handleBytes = 4 * values.length;
  let end = handleBytes;
  const stores = values.flatMap((value, index) => {
    const address = `$at + ${end}`;
    end += value.bytes;
    return [
      `store<u32>($at, ${handleOf(record, value)}, ${4 * index});`,
      ...storeCode(value, address, parameterName(value.name)),
    ];
  });
  const event = `${self}$, $at, ${values.length}, $at + ${handleBytes}, ${end - handleBytes}`;
  return [
    "/** Systems that list it in `eventsIn` receive it next tick. */",
    `static raise(${params.join(", ")}): void {`,
    `  const $at = $.Scratch.allocate(${end});`,
    ...indented(stores),
    `  if (${player}.isNone) $.eventsRaise(${event});`,
    `  else $.eventsRaiseFor(${event}, ${player}.id);`,
    "  $.Scratch.rewind($at);",
    "}",
  ];
}

/** One class both raises an event and, as a system's parameter, steps through those received. */
export function eventCode(record: RecordPlan): string[] {
  const self = record.className;
  const row = `${self}$$row`;
  const columns = columnsOf(record);
  const reads = columns.map(
    ({ base }) => `if (${base}$handle) ${base} = $.readEventColumn(${base}$handle);`,
  );
  return [
    ...enumsOf(record),
    ...bindingsOf(record, "Event"),
    ...cursorGlobals(self),
    ...columns.flatMap(columnGlobals),
    ...docComment(record.description),
    `@unmanaged export class ${self} {`,
    ...indented(raiseCode(record)),
    ...indented(cursorMembers(self, "event")),
    "  /** The id of the mod that raised it. */",
    `  get sender(): string { return $.senderOf(${self}$, $.requireRow(${row})); }`,
    "  /** The player whose act led to it, or `Entity.NONE`. */",
    `  get instigator(): Entity { return changetype<Entity>($.eventsInstigator(${self}$, $.requireRow(${row}))); }`,
    ...indented(columns.flatMap((column) => columnAccessors(column, row))),
    "}",
    `export function ${self}$$open(): ${self} {`,
    `  ${self}$$row = ${NO_ROW};`,
    `  ${self}$$count = $.eventsCount(${self}$);`,
    `  if (${self}$$count > 0) {`,
    ...indented(indented(reads)),
    "  }",
    `  return changetype<${self}>(1);`,
    "}",
  ];
}
