// A system is the exported function that has its name, and its parameters' types say what it wants.
// The entry file, which exists only in memory, calls each one from `run-system`.
import * as as from "assemblyscript";
import { diagnosticAt } from "../../host/packages/documents/parse.ts";
import { ASSEMBLY_ENTRY } from "../../host/packages/mod/code.ts";
import { type Diagnostic, InputError } from "../../kernel/formats/diagnostic.ts";
import { TICKS_PER_SECOND } from "../../kernel/schedule/system.ts";
import { isAuthors, placeOf } from "./compiler-diagnostics.ts";
import { camelIdentifier, indented } from "./generate/identifiers.ts";
import type { SystemPlan } from "./generate/plan.ts";

export const ENTRY_FILE = "~entry.ts";

function exportedFunctions(sources: readonly as.Source[], name: string): as.FunctionDeclaration[] {
  return sources
    .filter(isAuthors)
    .flatMap(({ statements }) => statements)
    .filter((statement) => statement instanceof as.FunctionDeclaration)
    .filter(
      (declaration) => declaration.name.text === name && declaration.is(as.CommonFlags.Export),
    );
}

function errorAt(node: as.Node, code: string, message: string): InputError {
  return new InputError([{ severity: "error", code, ...placeOf(node), message }]);
}

function findFunction(system: SystemPlan, sources: readonly as.Source[]): as.FunctionDeclaration {
  const { id } = system.document;
  const name = camelIdentifier(id.slice(id.indexOf("/") + 1));
  const [found, second] = exportedFunctions(sources, name);
  if (second) {
    const message = `${placeOf(found).file} also exports "${name}", so it is unclear which is the system ${id}. Rename one.`;
    throw errorAt(second.name, "ambiguous-system", message);
  }
  if (found) return found;
  const message = `this system has no code. Write "export function ${name}(): void" in ${ASSEMBLY_ENTRY}, or in a file that it imports.`;
  throw new InputError([diagnosticAt(system.source, "/id", "missing-system", message)]);
}

interface Argument {
  open: string;
  close?: string;
}

function argumentsOf({ document, queries, events }: SystemPlan): Map<string, Argument> {
  const available = new Map<string, Argument>();
  for (const [index, { className }] of queries.entries()) {
    const stem = `generated.${className}$$`;
    available.set(className, { open: `${stem}open(${index})`, close: `${stem}close(${index});` });
  }
  for (const { className } of events) {
    available.set(className, { open: `generated.${className}$$open()` });
  }
  available.set("Signals", { open: "Signals.open()" });
  return available.set("f32", { open: `f32(${(document.every ?? 1) / TICKS_PER_SECOND})` });
}

function callCode(
  system: SystemPlan,
  declaration: as.FunctionDeclaration,
  alias: string,
): string[] {
  const available = argumentsOf(system);
  const choices = [...available.keys()].join(", ");
  const chosen = declaration.signature.parameters.map((parameter) => {
    // The last name, so that `generated.Gulls` serves as well as `Gulls`.
    const type = parameter.type.range.toString().split(".").at(-1)?.trim() ?? "";
    const argument = available.get(type);
    available.delete(type);
    if (argument) return argument;
    const message =
      `${system.document.id} cannot be given "${parameter.name.text}". A system may take ` +
      `each of these types once: ${choices} (the time step). Its document's "queries" and ` +
      `"eventsIn" add more.`;
    throw errorAt(parameter, "system-parameter", message);
  });
  return [
    `${alias}(${chosen.map(({ open }) => open).join(", ")});`,
    ...chosen.flatMap(({ close }) => close ?? []),
    "break;",
  ];
}

/** Throws InputError with every system that is missing or mistyped. */
export function entryText(systems: readonly SystemPlan[], sources: readonly as.Source[]): string {
  const imports: string[] = [];
  const cases: string[] = [];
  const problems: Diagnostic[] = [];
  for (const [index, system] of systems.entries()) {
    try {
      const declaration = findFunction(system, sources);
      const path = JSON.stringify(`./${declaration.range.source.internalPath}`);
      imports.push(`import { ${declaration.name.text} as system${index} } from ${path};`);
      cases.push(`case ${index}:`, ...indented(callCode(system, declaration, `system${index}`)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.diagnostics);
    }
  }
  if (problems.length > 0) throw new InputError(problems);
  return [
    'import { Scratch } from "modyard/sdk/internal";',
    'import { Signals } from "modyard/sdk";',
    'import * as generated from "./assembly/generated";',
    'import "./assembly/index";',
    ...imports,
    'export { reallocate } from "modyard/sdk/internal";',
    "export function runSystem(index: u32): void {",
    "  Scratch.beginCall();",
    "  switch (index) {",
    ...indented(indented(cases)),
    "  }",
    "}",
  ].join("\n");
}
