import type { ValueSpec } from "../../../kernel/formats/documents.ts";
import { namespaceOf } from "../../../kernel/formats/names.ts";
import { invalid } from "../../../kernel/mod/fault.ts";
import type { Registry } from "../../../kernel/vocabulary/registry.ts";
import { ABSENT, type ColumnType } from "../../../kernel/vocabulary/types.ts";
import { hostFunction } from "../abi/declaration.ts";
import type { HostContext } from "../context.ts";

const BIND_FUEL = 500;

/** The text that a mod gives for a field's type. A string's size is part of its type. */
export function typeNameOf({ type, maxBytes, length }: ValueSpec): string {
  if (type === "floats") return `floats<${length}>`;
  return type === "string" ? `string<${maxBytes}>` : type;
}

function lookUp<Item>(
  { state }: HostContext,
  registry: Registry<Item>,
  name: string,
): Item | undefined {
  const item = registry.find(name);
  const mod = namespaceOf(name);
  if (item || !state.mods.find(mod)) return item;
  throw invalid(`this version of ${mod} has no ${registry.noun} "${name}".`);
}

function bindColumn(
  context: HostContext,
  registry: Registry<ColumnType<unknown>>,
  label: string,
  type: string,
): number {
  const column = lookUp(context, registry, label);
  if (!column) return ABSENT;
  const actual = typeNameOf(column.layout.spec);
  if (actual !== type) throw invalid(`${label} is of type ${actual}, not ${type}.`);
  return column.handle;
}

export const vocabulary = {
  doc:
    "Turns names into handles, which hold for the life of the instance. A name from a " +
    "mod that is not loaded gives 0, which reads as empty and ignores writes. Any other " +
    "unknown name is a fault.",
  functions: {
    component: hostFunction({
      doc: "A component, such as `transform` or `gulls:gull`.",
      fuel: BIND_FUEL,
      params: [["name", "string"]],
      result: "u32",
      run: (context, name) =>
        lookUp(context, context.vocabulary.components, name)?.handle ?? ABSENT,
    }),
    column: hostFunction({
      doc:
        "One field of a component. The type is as its document gives it, or `string<N>` for a " +
        "string of N bytes, or `floats<N>` for N floats.",
      fuel: BIND_FUEL,
      params: [
        ["component", "string"],
        ["field", "string"],
        ["value-type", "string"],
      ],
      result: "u32",
      run: (context, component, field, type) =>
        bindColumn(context, context.vocabulary.columns, `${component}.${field}`, type),
    }),
    event: hostFunction({
      doc: "An event, such as `Started` or `gulls:Landed`.",
      fuel: BIND_FUEL,
      params: [["name", "string"]],
      result: "u32",
      run: (context, name) => lookUp(context, context.vocabulary.events, name)?.handle ?? ABSENT,
    }),
    "event-column": hostFunction({
      doc: "One field of an event.",
      fuel: BIND_FUEL,
      params: [
        ["event", "string"],
        ["field", "string"],
        ["value-type", "string"],
      ],
      result: "u32",
      run: (context, event, field, type) =>
        bindColumn(context, context.vocabulary.eventColumns, `${event}.${field}`, type),
    }),
    field: hostFunction({
      doc: "A field, such as `wet` or `gulls:food`.",
      fuel: BIND_FUEL,
      params: [["name", "string"]],
      result: "u32",
      run: (context, name) => lookUp(context, context.vocabulary.fields, name)?.handle ?? ABSENT,
    }),
    document: hostFunction({
      doc: "A document of any kind, by id.",
      fuel: BIND_FUEL,
      params: [["id", "string"]],
      result: "u32",
      run: (context, id) => lookUp(context, context.state.documents, id)?.handle ?? ABSENT,
    }),
    class: hostFunction({
      doc: "A class that is not abstract, by id.",
      fuel: BIND_FUEL,
      params: [["id", "string"]],
      result: "u32",
      run: (context, id) => lookUp(context, context.vocabulary.classes, id)?.handle ?? ABSENT,
    }),
  },
};
