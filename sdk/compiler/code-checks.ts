// Mistakes that compile, and that are cheaper to learn of now than from a running world.
import * as as from "assemblyscript";
import { declarationOf } from "../../host/api/abi/check-module.ts";
import { ASSEMBLY_ENTRY } from "../../host/packages/mod/code.ts";
import type { Diagnostic } from "../../kernel/formats/diagnostic.ts";
import { isAuthors, NO_PLACE, type Place, placeIn, placeOf } from "./compiler-diagnostics.ts";

const NO_CLOCK =
  'the real time differs on every run, so a mod cannot read it. Use world.tick() from "modyard/sdk", or the system\'s dt.';

/** By the import that each compiles to. */
const ALTERNATIVES = new Map([
  ["Date.now", NO_CLOCK],
  ["performance.now", NO_CLOCK],
  ["crypto.getRandomValuesN", 'every run must draw the same. Use random from "modyard/sdk".'],
  ["seed", 'every run must draw the same. Use random from "modyard/sdk".'],
]);

function firstMention(sources: readonly as.Source[], name: string): Place {
  for (const source of sources.filter(isAuthors)) {
    // Comments are blanked rather than removed, to keep the positions.
    const code = source.text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, (text) => " ".repeat(text.length));
    const position = code.indexOf(name);
    if (position >= 0) return placeIn(source, position);
  }
  return NO_PLACE;
}

/** Imports that the host does not have, at the line that asked for each. */
export function checkImports(wasm: Uint8Array<ArrayBuffer>, program: as.Program): Diagnostic[] {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
  return imports
    .filter(({ module, name }) => !declarationOf(module, name))
    .map(({ name }) => {
      const written = name.replace(/(?<=Values)N$/, "");
      const advice = ALTERNATIVES.get(name) ?? 'a mod reaches the host only through "modyard/sdk".';
      const message = `${written} is not available: ${advice}`;
      const place = firstMention(program.sources, written);
      return { severity: "error", code: "unavailable", ...place, message };
    });
}

/** Only what "modyard/sdk" itself exports stays the same from one release to the next. */
export function checkSdkPaths(sources: readonly as.Source[]): Diagnostic[] {
  return sources
    .filter(isAuthors)
    .flatMap(({ statements }) => statements)
    .filter((one) => one instanceof as.ImportStatement || one instanceof as.ExportStatement)
    .flatMap(({ path }) => (path?.value.startsWith("modyard/sdk/") ? [path] : []))
    .map((path) => ({
      severity: "error",
      code: "unavailable",
      ...placeOf(path),
      message: `"${path.value}" is inside the SDK, and may change. Import from "modyard/sdk".`,
    }));
}

/** The SDK's classes whose objects are in scratch memory. */
const SHORT_LIVED = new Set(
  `vec3/Vec3 quat/Quat floats/Floats value/Value field/Tile field/TilePlace class-part/ClassPart
  input/Controls io/Signals links/Link links/Links physics/RayHit physics/Rays physics/Pushes`
    .split(/\s+/)
    .map((path) => `~lib/modyard/sdk/${path}`),
);

/** The short-lived type that a value of this type is, or can hold. */
function shortLivedIn(type: as.Type, seen = new Set<as.Class>()): string | undefined {
  const instance = type.getClass();
  if (!instance || seen.has(instance)) return undefined;
  if (SHORT_LIVED.has(instance.internalName)) return instance.name;
  seen.add(instance);
  const fields = [...(instance.members?.values() ?? [])].flatMap((member) =>
    member instanceof as.PropertyPrototype && member.isField ? (member.instance?.type ?? []) : [],
  );
  const held = [...(instance.typeArguments ?? []), ...fields];
  return held.map((one) => shortLivedIn(one, seen)).find(Boolean);
}

function checkGlobal(global: as.Global): Diagnostic[] {
  const held = shortLivedIn(global.type);
  if (!held) return [];
  const isDirect = global.type.getClass()?.name === held;
  const isConstant = global.isAny(as.CommonFlags.Const | as.CommonFlags.Readonly);
  const initial = global.initializerNode;
  const isTable =
    initial instanceof as.ArrayLiteralExpression && initial.elementExpressions.length > 0;
  if (isConstant && (isDirect || isTable)) return [];
  return [
    {
      severity: isDirect ? "error" : "warning",
      code: "short-lived",
      ...placeOf(global.identifierNode),
      message: `"${global.name}" outlives a system call, but a ${held} made in a system does not. Keep it in a component, or keep its numbers.`,
    },
  ];
}

/** Variables that could keep a vector after its scratch memory has been reused. */
export function checkGlobals(program: as.Program): Diagnostic[] {
  return [...program.elementsByName.values()]
    .filter((element) => element instanceof as.Global)
    .filter((global) => isAuthors(global.declaration.range.source))
    .flatMap(checkGlobal);
}

/** What the main file exports and nothing calls was probably meant to be a system. */
export function checkExports(program: as.Program): Diagnostic[] {
  return [...program.elementsByName.values()]
    .filter((element) => element instanceof as.FunctionPrototype)
    .filter(({ file, parent }) => parent === file && file.source.normalizedPath === ASSEMBLY_ENTRY)
    .filter((prototype) => prototype.is(as.CommonFlags.Export) && !prototype.instances)
    .map(({ name, identifierNode }) => ({
      severity: "warning",
      code: "not-a-system",
      ...placeOf(identifierNode),
      message: `"${name}" never runs. To make it a system, add a "system" document of that name.`,
    }));
}
