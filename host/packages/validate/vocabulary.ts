// Component, field and event documents.
import type { IoDeclaration, ValueSpec } from "../../../kernel/formats/documents.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { MAX_RECORD_BYTES } from "../../../kernel/formats/limits.ts";
import { CORE_MOD } from "../../../kernel/formats/names.ts";
import { defaultOf, describeValue, encodeValue, layoutOf } from "../../../kernel/formats/values.ts";
import { childPointer } from "../documents/pointer.ts";
import { quote } from "../documents/quote.ts";
import type { Definition } from "./documents/definition.ts";
import type { Definitions } from "./documents/definitions.ts";
import type { Place } from "./place.ts";

const TYPES_TAKING: Record<"min" | "max" | "values" | "length" | "maxBytes", ValueSpec["type"][]> =
  {
    min: ["int", "float", "double", "vec3", "floats"],
    max: ["int", "float", "double", "vec3", "floats"],
    values: ["enum"],
    length: ["floats"],
    maxBytes: ["string"],
  };

export type SpecProblem = [pointer: string, code: string, message: string];

/** The first thing wrong with a field's declaration. */
export function problemOfSpec(spec: ValueSpec): SpecProblem | undefined {
  const { type, min, max } = spec;
  for (const key of ["min", "max", "values", "length", "maxBytes"] as const) {
    const applies = TYPES_TAKING[key].includes(type);
    if (spec[key] !== undefined && !applies) {
      return [
        `/${key}`,
        "inapplicable-key",
        `"${key}" does not apply to the type "${type}". Remove it.`,
      ];
    }
    if (spec[key] === undefined && applies && key !== "min" && key !== "max") {
      return ["", "missing-key", `the type "${type}" needs "${key}". Add it.`];
    }
  }
  if (type === "entity" && spec.default !== undefined) {
    return [
      "/default",
      "inapplicable-key",
      "an entity field always starts as none. Remove its default.",
    ];
  }
  const unbounded = { type: type === "vec3" || type === "floats" ? "float" : type } as const;
  for (const key of ["min", "max"] as const) {
    if (spec[key] === undefined || encodeValue(layoutOf(unbounded), spec[key])) continue;
    return [
      `/${key}`,
      "invalid-value",
      `"${key}" must be ${describeValue(unbounded)} that the type "${type}" can hold.`,
    ];
  }
  if (min !== undefined && max !== undefined && min > max) {
    return ["/min", ...reversedBounds(min, max)];
  }
  if (encodeValue(layoutOf(spec), defaultOf(spec))) return undefined;
  return [
    "/default",
    "invalid-value",
    `"default" must be ${describeValue(spec)}, not ${quote(spec.default)}.`,
  ];
}

export function reversedBounds(min: number, max: number): [code: string, message: string] {
  return ["invalid-value", `"min" (${min}) is above "max" (${max}). Swap them.`];
}

function checkRecord(definition: Definition<"component" | "event">): void {
  let bytes = 0;
  for (const [, spec, pointer] of definition.entries("fields")) {
    const problem = problemOfSpec(spec);
    if (problem) definition.error(pointer + problem[0], problem[1], problem[2]);
    else bytes += layoutOf(spec).bytes;
  }
  if (bytes > MAX_RECORD_BYTES) {
    definition.error(
      "/fields",
      "record-too-large",
      `these fields take ${withCommas(bytes)} bytes, ` +
        `and the limit is ${withCommas(MAX_RECORD_BYTES)}. Shorten its strings, or split it.`,
    );
  }
  if (definition.value.reserved && definition.mod.id !== CORE_MOD) {
    definition.error(
      "/reserved",
      "inapplicable-key",
      'only "core" may reserve a name. Remove this.',
    );
  }
}

/** `public`, `fires` and `wording` must name inputs and outputs that `declared` has. */
export function checkIoNames(view: Place, io: IoDeclaration, declared: IoDeclaration): void {
  const expect = (side: "input" | "output", name: string, pointer: string): void => {
    const ports = declared[`${side}s`] ?? {};
    if (Object.hasOwn(ports, name)) return;
    const fix = view.suggest(name, Object.keys(ports), `Add it to "${side}s".`);
    view.error(pointer, `unknown-${side}`, `no ${side} ${quote(name)}.${fix}`);
  };
  for (const [index, name] of (io.public ?? []).entries()) {
    expect("input", name, `/io/public/${index}`);
  }
  for (const [input, outputs] of Object.entries(io.fires ?? {})) {
    const pointer = childPointer("/io/fires", input);
    expect("input", input, pointer);
    for (const [index, name] of outputs.entries()) expect("output", name, `${pointer}/${index}`);
  }
  const ports = { ...declared.inputs, ...declared.outputs };
  for (const name of Object.keys(io.wording ?? {})) {
    if (Object.hasOwn(ports, name)) continue;
    const fix = view.suggest(name, Object.keys(ports), "Remove this.");
    const message = `no input or output ${quote(name)}.${fix}`;
    view.error(childPointer("/io/wording", name), "unknown-port", message);
  }
}

function checkField(field: Definition<"field">): void {
  const { min, max, default: initial } = field.value;
  if (min === undefined || max === undefined) return;
  if (min > max) field.error("/min", ...reversedBounds(min, max));
  else if (initial !== undefined && (initial < min || initial > max)) {
    field.error(
      "/default",
      "invalid-value",
      `"default" must be a number from ${min} to ${max}, not ${initial}.`,
    );
  }
}

export function checkVocabulary(definitions: Definitions): void {
  for (const component of definitions.ofKind("component")) {
    checkRecord(component);
    const { io } = component.value;
    if (io) checkIoNames(component, io, io);
  }
  definitions.ofKind("event").forEach(checkRecord);
  definitions.ofKind("field").forEach(checkField);
}
