// Checks one document against its kind's schema.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { DocumentOf, Kind } from "../../../kernel/formats/documents.ts";
import { FORMAT } from "../../../kernel/formats/kinds.ts";
import type { Mark } from "../../../kernel/formats/marks.ts";
import { newerFormatText } from "../../../kernel/formats/migrations.ts";
import { QUAT_TOLERANCE } from "../../../kernel/formats/values.ts";
import { validators } from "./generated/validators.ts";
import { diagnosticAt, type ParsedFile } from "./parse.ts";
import { isRecord, parentPointer } from "./pointer.ts";
import { quote } from "./quote.ts";
import { explainErrors, labelOf, type ShapeProblem } from "./shape-messages.ts";
import type { SchemaError, ValidatorContext } from "./validator.ts";

const MAX_SCHEMA_ERRORS = 200;

export interface MarkedValue {
  pointer: string;
  value: unknown;
  mark: Mark;
}

export interface Shape {
  problems: ShapeProblem[];
  /** The references and asset paths that are well formed. */
  marked: MarkedValue[];
  /** False if the check ended early, so that no part of the value can be trusted. */
  complete: boolean;
}

class Collector implements ValidatorContext {
  readonly found: MarkedValue[] = [];
  overflow?: SchemaError[];

  marked(pointer: string, value: unknown, mark: Mark): void {
    this.found.push({ pointer, value, mark });
  }

  failed(errors: SchemaError[]): void {
    if (errors.length <= MAX_SCHEMA_ERRORS) return;
    this.overflow = errors;
    throw new RangeError("too many errors");
  }
}

/** A file of another kind or a newer format would only give misleading errors key by key. */
function checkHeader(value: unknown, kind: Kind): ShapeProblem | undefined {
  if (!isRecord(value)) return undefined;
  if (
    typeof value.kind === "string" &&
    value.kind !== kind &&
    Object.hasOwn(validators, value.kind)
  ) {
    const message = `this file's kind is ${quote(value.kind)}, but a "${kind}" is needed here.`;
    return { pointer: "/kind", code: "wrong-kind", message };
  }
  if (!Number.isInteger(value.format) || Number(value.format) <= FORMAT) return undefined;
  const message = newerFormatText(kind, Number(value.format), FORMAT);
  return { pointer: "/format", code: "newer-format", message };
}

function checkNumbers({ pointer, value, mark }: MarkedValue): ShapeProblem | undefined {
  const numbers = value as number[];
  const problem = (rest: string): ShapeProblem => {
    return { pointer, code: "invalid-value", message: `${labelOf(pointer)} ${rest}` };
  };
  if (mark.is === "range" && numbers[0] > numbers[1]) {
    return problem(`must be [low, high]. Write ${quote(numbers.toReversed())}.`);
  }
  if (mark.is === "direction" && numbers.every((lane) => lane === 0)) {
    return problem("points nowhere. Give a direction, such as [0, 1, 0].");
  }
  if (mark.is !== "rotation") return undefined;
  const lengthSquared = numbers.reduce((sum, lane) => sum + lane * lane, 0);
  if (Math.abs(lengthSquared - 1) <= QUAT_TOLERANCE) return undefined;
  return problem("must be a quaternion [x, y, z, w] of unit length. No rotation is [0, 0, 0, 1].");
}

export function inspectShape(value: unknown, kind: Kind): Shape {
  const foreign = checkHeader(value, kind);
  if (foreign) return { problems: [foreign], marked: [], complete: false };

  const validate = validators[kind];
  const collector = new Collector();
  try {
    validate.call(collector, value);
  } catch (error) {
    if (!collector.overflow) throw error;
    const message = "this file has too many problems to list. Fix these, then check it again.";
    const rest = { pointer: "", code: "too-many-problems", message };
    return { problems: [...explainErrors(collector.overflow), rest], marked: [], complete: false };
  }

  const problems = validate.errors ? explainErrors(validate.errors) : [];
  const faulty = new Set(problems.map(({ pointer }) => pointer));
  const holdingFaulty = new Set([...faulty].map(parentPointer));
  const marked: MarkedValue[] = [];
  for (const one of collector.found) {
    if (faulty.has(one.pointer) || holdingFaulty.has(one.pointer)) continue;
    if (one.mark.is === "reference" || one.mark.is === "asset") marked.push(one);
    const problem = checkNumbers(one);
    if (problem) problems.push(problem);
  }
  return { problems, marked, complete: isRecord(value) };
}

export function checkShape<K extends Kind>(
  parsed: ParsedFile,
  kind: K,
): { document?: ParsedFile<DocumentOf<K>>; diagnostics: Diagnostic[] } {
  const { problems } = inspectShape(parsed.value, kind);
  if (problems.length === 0) {
    return { document: parsed as ParsedFile<DocumentOf<K>>, diagnostics: [] };
  }
  const diagnostics = problems
    .slice(0, MAX_SCHEMA_ERRORS + 2)
    .map(({ pointer, code, message }) => diagnosticAt(parsed, pointer, code, message));
  return { diagnostics: diagnostics.sort((a, b) => a.line - b.line || a.column - b.column) };
}
