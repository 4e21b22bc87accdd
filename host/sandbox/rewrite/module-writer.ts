import type { Export, ModuleOutline } from "../binary/module-outline.ts";
import { EXPORT_KINDS, FUNCREF, HEADER, op, section } from "../binary/opcodes.ts";
import { TYPE_CODES, writeSignature } from "../binary/types.ts";
import { Writer } from "../binary/writer.ts";
import { within } from "../limits.ts";
import { STACK_EMPTY } from "./counter.ts";
import { FunctionMeter } from "./function-meter.ts";
import { type InjectedFunction, injectedFunctions } from "./injected-functions.ts";
import { OffsetMap } from "./offset-map.ts";
import type { Plan } from "./plan.ts";
import { PROBE_IMPORT } from "./probes.ts";

export interface WrittenModule {
  bytes: Uint8Array<ArrayBuffer>;
  /** Starts the name of every injected export, and of none of the module's own. */
  controlPrefix: string;
  offsets: OffsetMap;
  /** Where each of the module's own functions starts in `bytes`, then where the last one ends. */
  functionStarts: number[];
}

const MUTABLE = 1;
const HAS_MAXIMUM = 1;
const ACTIVE_INDICES = 0;
const ACTIVE_EXPRESSIONS = 4;

/**
 * Custom sections are left out: their offsets would be stale, and an engine prints the name
 * section's text in stack traces, where it could pass for frames.
 */
export function writeModule(plan: Plan, maxPages: number): WrittenModule {
  const { outline } = plan;
  const out = new Writer().bytes(HEADER);
  const injected = injectedFunctions(plan);
  const controlPrefix = unusedPrefix(outline.exports);
  const written = { controlPrefix, offsets: new OffsetMap(), functionStarts: [] };
  const write = (id: number, contents: () => void): Writer => out.byte(id).sized(contents);
  const copy = (id: number): void => {
    const contents = outline.sections.get(id);
    if (contents) write(id, () => out.bytes(contents));
  };

  write(section.type, () => out.list(plan.types, (type) => writeSignature(out, type)));
  const probe = plan.probing && { ...PROBE_IMPORT, typeIndex: plan.probing.typeIndex };
  if (probe) write(section.import, () => writeImports(out, [...outline.imports, probe]));
  else copy(section.import);
  write(section.function, () => {
    const own = outline.functions.slice(outline.imports.length);
    out.list([...own, ...injected.map(({ typeIndex }) => typeIndex)], (type) => out.u32(type));
  });
  copy(section.table);
  write(section.memory, () => {
    out.list(outline.memory ? [outline.memory] : [], ({ initial, maximum = maxPages }) => {
      out.byte(HAS_MAXIMUM).u32(initial).u32(Math.min(maximum, maxPages));
    });
  });
  write(section.global, () => writeGlobals(out, plan));
  write(section.export, () => writeExports(out, plan, injected, controlPrefix));
  write(section.element, () => writeElements(out, plan));
  copy(section.dataCount);
  write(section.code, () => writeCode(out, plan, injected, written));
  copy(section.data);
  return { ...written, bytes: out.view().slice() };
}

function unusedPrefix(exports: Export[]): string {
  const taken = new Set(exports.map(({ name }) => name.slice(0, name.indexOf(":") + 1)));
  let generation = 0;
  while (taken.has(`meter${generation}:`)) generation++;
  return `meter${generation}:`;
}

function writeImports(out: Writer, imports: ModuleOutline["imports"]): void {
  out.list(imports, ({ module, name, typeIndex }) => {
    out.name(module).name(name).byte(EXPORT_KINDS.indexOf("function")).u32(typeIndex);
  });
}

function writeGlobals(out: Writer, { outline }: Plan): void {
  out.u32(outline.globals.length + 2);
  for (const { encoded } of outline.globals) out.bytes(encoded);
  out.byte(TYPE_CODES.i64).byte(MUTABLE).i64Const(STACK_EMPTY).op(op.end);
  out.byte(TYPE_CODES.i32).byte(MUTABLE).i32Const(0).op(op.end);
}

function writeExports(out: Writer, plan: Plan, injected: InjectedFunction[], prefix: string): void {
  const { outline } = plan;
  const exports = [...outline.exports];
  const add = (name: string, kind: Export["kind"], index: number): void => {
    exports.push({ name: prefix + name, kind, index });
  };
  if (outline.memory) add("memory", "memory", 0);
  // As an export, the start function runs when the host has set a budget, not at instantiation.
  if (outline.start !== undefined) add("start", "function", outline.start);
  for (const [i, { control }] of injected.entries()) {
    if (control) add(control, "function", outline.functions.length + i);
  }
  out.list(exports, ({ name, kind, index }) => {
    out.name(name).byte(EXPORT_KINDS.indexOf(kind));
    out.u32(kind === "function" ? plan.callTarget(index) : index);
  });
}

/** Only active segments are kept, since no allowed instruction can use the others. */
function writeElements(out: Writer, plan: Plan): void {
  const active = plan.outline.elements.filter(({ start }) => start !== undefined);
  out.list(active, ({ start = 0, functions }) => {
    const hasGaps = functions.includes(null);
    out.byte(hasGaps ? ACTIVE_EXPRESSIONS : ACTIVE_INDICES);
    out.i32Const(start).op(op.end);
    out.list(functions, (index) => {
      if (index === null) out.op(op.refNull, FUNCREF).op(op.end);
      else if (hasGaps) out.op(op.refFunc, plan.callTarget(index)).op(op.end);
      else out.u32(plan.callTarget(index));
    });
  });
}

function writeCode(
  out: Writer,
  plan: Plan,
  injected: InjectedFunction[],
  { offsets, functionStarts }: Pick<WrittenModule, "offsets" | "functionStarts">,
): void {
  const { bodies, imports } = plan.outline;
  const draft = new Writer();
  let complexity = 0;
  out.u32(bodies.length + injected.length);
  for (const [i, body] of bodies.entries()) {
    const meter = new FunctionMeter(plan, imports.length + i, body, draft);
    out.sized(() => {
      functionStarts.push(out.length);
      meter.write(out, offsets);
    });
    complexity = within("moduleComplexity", complexity + meter.complexity);
    within("meteredModuleBytes", out.length);
  }
  functionStarts.push(out.length);
  for (const { write } of injected) {
    out.sized(() => {
      write(out);
      out.op(op.end);
    });
  }
}
