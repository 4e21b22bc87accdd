// AssemblyScript checks only what a mod uses, so a mistake in the rest of the SDK would lie hidden.
import * as as from "assemblyscript";
import { expect, test } from "vitest";
import { takeDiagnostics } from "../../sdk/compiler/compiler-diagnostics.ts";
import { newProgram, Parser } from "../../sdk/compiler/program.ts";
import { SourceFiles } from "../../sdk/compiler/source-files.ts";

function functionsIn(element: as.Element, resolver: as.Resolver): as.Function[] {
  if (element instanceof as.FunctionPrototype) {
    const isPlain = element.bodyNode && !element.is(as.CommonFlags.Generic);
    return isPlain ? [resolver.resolveFunction(element, null) as as.Function] : [];
  }
  const inside: (as.Element | null)[] = [...(element.members?.values() ?? [])];
  if (element instanceof as.PropertyPrototype)
    inside.push(element.getterPrototype, element.setterPrototype);
  if (element instanceof as.ClassPrototype) inside.push(resolver.resolveClass(element, null));
  const own = inside.filter((member) => member?.file === element.file);
  return own.flatMap((member) => functionsIn(member as as.Element, resolver));
}

test("every function of the SDK compiles", () => {
  const program = newProgram();
  const entry = 'import "modyard/sdk"; import "modyard/sdk/internal";';
  new Parser(program, new SourceFiles(process.cwd())).add("~entry.ts", true, entry);
  const compiler = new as.Compiler(program);
  program.initialize();
  const files = [...new Set(program.filesByName.values())].filter(({ name }) =>
    name.startsWith("~lib/modyard/"),
  );
  const functions = files.flatMap((file) => functionsIn(file, program.resolver));
  for (const file of files) compiler.compileFile(file);
  for (const instance of functions) compiler.compileFunction(instance);
  expect(functions.map(({ internalName }) => internalName)).toContain(
    "~lib/modyard/sdk/quat/Quat#slerp",
  );
  expect(takeDiagnostics(program)).toEqual([]);
});
