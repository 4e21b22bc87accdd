// How generated code reads and writes each type of value.
import { typeNameOf } from "../../../host/api/interfaces/vocabulary.ts";
import { defaultOf } from "../../../kernel/formats/values.ts";
import { NameScope, pascalIdentifier } from "./identifiers.ts";
import type { RecordPlan, ValuePlan } from "./plan.ts";

const TYPES = {
  bool: "bool",
  int: "i32",
  float: "f32",
  double: "f64",
  vec3: "Vec3",
  quat: "Quat",
  floats: "sdk.Floats",
  entity: "Entity",
  string: "string",
  enum: "i32",
} as const;

export function typeOf({ spec, enumName }: ValuePlan): string {
  return enumName ?? TYPES[spec.type];
}

export function lanesOf({ spec }: ValuePlan): string[] {
  if (spec.type === "quat") return ["x", "y", "z", "w"];
  return spec.type === "vec3" ? ["x", "y", "z"] : [];
}

/** An expression for the value at the address in the variable `at`. */
export function loadCode(value: ValuePlan): string {
  const { spec, bytes } = value;
  const lanes = lanesOf(value).map((_, lane) => `load<f32>(at, ${4 * lane})`);
  if (spec.type === "vec3") return `Vec3.inlined(${lanes.join(", ")})`;
  if (spec.type === "quat") return `new Quat(${lanes.join(", ")})`;
  if (spec.type === "floats") return `sdk.Floats.loadFrom(at, ${spec.length})`;
  if (spec.type === "string") return `$.loadText(at, ${bytes})`;
  if (spec.type === "enum") return `load<u8>(at) as ${typeOf(value)}`;
  if (spec.type === "entity") return "changetype<Entity>(load<u32>(at))";
  return `load<${typeOf(value)}>(at)`;
}

/** Statements that put the variable `source` at `address`. */
export function storeCode(value: ValuePlan, address: string, source: string): string[] {
  const { spec, bytes } = value;
  const lanes = lanesOf(value);
  if (lanes.length > 0) {
    return lanes.map((lane, index) => `store<f32>(${address}, ${source}.${lane}, ${4 * index});`);
  }
  if (spec.type === "floats") return [`${source}.storeAt(${address}, ${spec.length});`];
  if (spec.type === "string") return [`$.storeText(${address}, ${bytes}, ${source});`];
  if (spec.type === "enum") return [`store<u8>(${address}, ${source} as u8);`];
  if (spec.type === "entity") return [`store<u32>(${address}, ${source}.id);`];
  return [`store<${typeOf(value)}>(${address}, ${source});`];
}

function memberNames({ spec }: ValuePlan): string[] {
  const names = new NameScope([]);
  return (spec.values ?? []).map((value) => names.claim(pascalIdentifier(value)));
}

/** Digits alone are an integer to AssemblyScript, which a large float would overflow. */
function numberCode(number: number): string {
  return Math.abs(number) > 2 ** 31 ? number.toExponential() : String(number);
}

export function defaultCode(value: ValuePlan): string {
  const { spec } = value;
  const initial = defaultOf(spec);
  if (spec.type === "floats") {
    const numbers = (initial as number[]).map(numberCode).join(", ");
    return `sdk.Floats.loadFrom(memory.data<f32>([${numbers}]), ${spec.length})`;
  }
  if (Array.isArray(initial)) return `new ${typeOf(value)}(${initial.map(numberCode).join(", ")})`;
  if (spec.type === "entity") return "Entity.NONE";
  if (typeof initial === "number") return numberCode(initial);
  if (spec.type !== "enum") return JSON.stringify(initial);
  return `${typeOf(value)}.${memberNames(value)[spec.values?.indexOf(String(initial)) ?? 0]}`;
}

export function enumsOf({ values }: RecordPlan): string[] {
  const enums = values.filter(({ enumName }) => enumName);
  return enums.map((value) => `export enum ${value.enumName} { ${memberNames(value).join(", ")} }`);
}

/** The variable that holds a column's handle. `$` cannot occur in a name from a document. */
export function handleOf(record: RecordPlan, value: ValuePlan): string {
  return `${record.className}$${value.name}`;
}

/** A declaration that is compiled, and so run at start-up, only if the mod's code uses it. */
export function lazy(declaration: string): string {
  return `@lazy ${declaration}`;
}

export function bindingsOf(record: RecordPlan, kind: "Component" | "Event"): string[] {
  const bindValue = kind === "Event" ? "bindEventColumn" : "bindColumn";
  return [
    lazy(`const ${record.className}$: u32 = $.bind${kind}("${record.name}");`),
    ...record.values.map((value) => {
      const names = `"${record.name}", "${value.name}", "${typeNameOf(value.spec)}"`;
      return lazy(`const ${handleOf(record, value)}: u32 = $.${bindValue}(${names});`);
    }),
  ];
}
