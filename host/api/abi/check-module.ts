import type { Capability } from "../../../kernel/formats/capabilities.ts";
import { INTERFACES } from "../interfaces.ts";
import {
  type FunctionSignature,
  type HostInterface,
  MEMORY_EXPORT,
  qualifiedName,
  REALLOC_EXPORT,
  RUN_SYSTEM_EXPORT,
  START_EXPORT,
} from "./declaration.ts";
import { coreSignatureOf, isIndirect } from "./flatten.ts";

interface Signature {
  params: readonly string[];
  results: readonly string[];
}

export interface ModuleShape {
  imports: readonly ({ module: string; name: string } & Signature)[];
  exports: ReadonlyMap<string, { kind: string } & Partial<Signature>>;
}

export interface AbiProblem {
  code: "unknown-import" | "missing-capability" | "wrong-signature" | "missing-export";
  message: string;
}

const BY_MODULE = new Map<string, [string, HostInterface]>(
  Object.entries(INTERFACES).map((entry) => [qualifiedName(entry[0]), entry]),
);

const EXPORTS = new Map<string, Signature>([
  [RUN_SYSTEM_EXPORT, { params: ["i32"], results: [] }],
  [START_EXPORT, { params: [], results: [] }],
  [REALLOC_EXPORT, { params: ["i32", "i32", "i32", "i32"], results: ["i32"] }],
]);

function describe({ params = [], results = [] }: Partial<Signature>): string {
  return `(${params.join(", ")}) -> (${results.join(", ")})`;
}

export function declarationOf(module: string, name: string): FunctionSignature | undefined {
  const functions = BY_MODULE.get(module)?.[1].functions ?? {};
  return Object.hasOwn(functions, name) ? functions[name] : undefined;
}

function checkImport(
  imported: ModuleShape["imports"][number],
  capabilities: readonly Capability[],
): AbiProblem | undefined {
  const { module, name } = imported;
  const declaration = declarationOf(module, name);
  if (!declaration) {
    const message = `it imports "${name}" from "${module}", which Modyard does not offer. A mod imports only from the interfaces of ${qualifiedName("mod")}.`;
    return { code: "unknown-import", message };
  }
  const label = `${BY_MODULE.get(module)?.[0]}.${name}`;
  const needed = declaration.capabilities;
  if (needed && !needed.some((capability) => capabilities.includes(capability))) {
    const choices = needed.map((capability) => `"${capability}"`).join(" or ");
    const message = `it uses ${label}, which needs the ${choices} capability. Add it to wasm.caps in mod.json.`;
    return { code: "missing-capability", message };
  }
  const expected = describe(coreSignatureOf(declaration));
  if (describe(imported) === expected) return undefined;
  const message = `it imports ${label} as ${describe(imported)}, but its type is ${expected}.`;
  return { code: "wrong-signature", message };
}

function checkExports({ imports, exports }: ModuleShape): AbiProblem[] {
  const problems: AbiProblem[] = [];
  if (exports.get(MEMORY_EXPORT)?.kind !== "memory") {
    problems.push({ code: "missing-export", message: `it must export its "${MEMORY_EXPORT}".` });
  }
  const receivesLists = imports.some(({ module, name }) =>
    isIndirect(declarationOf(module, name)?.result),
  );
  const required = receivesLists ? [RUN_SYSTEM_EXPORT, REALLOC_EXPORT] : [RUN_SYSTEM_EXPORT];
  for (const [name, signature] of EXPORTS) {
    const exported = exports.get(name);
    const isRight = exported?.kind === "function" && describe(exported) === describe(signature);
    if (isRight || (!exported && !required.includes(name))) continue;
    problems.push({
      code: exported ? "wrong-signature" : "missing-export",
      message: `it must export "${name}" as a function ${describe(signature)}.`,
    });
  }
  return problems;
}

/** What stops a module from being linked for a mod with these capabilities. */
export function checkModule(shape: ModuleShape, capabilities: readonly Capability[]): AbiProblem[] {
  const problems = shape.imports.flatMap((one) => checkImport(one, capabilities) ?? []);
  return [...problems, ...checkExports(shape)];
}
