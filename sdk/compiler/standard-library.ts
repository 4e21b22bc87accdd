// AssemblyScript's library, with what would reach JavaScript pointed at the host instead.
import { libraryFiles } from "assemblyscript/asc";
import type { SourceFiles } from "./source-files.ts";

const SELF_SEEDING = "if (!random_seeded) seedRandom(reinterpret<i64>(seed()));";

/** A mod that calls `Math.seedRandom` still gets the generator that it asked for. */
function withWorldRandom(math: string): string {
  const [before, inMath, inMathf, ...more] = math.split(SELF_SEEDING);
  if (inMathf === undefined || more.length > 0)
    throw new Error("AssemblyScript's Math has changed");
  return [
    before,
    "if (!random_seeded) return hostRandom();",
    inMath,
    "if (!random_seeded) return sdkRandom.next();",
    inMathf,
    '\nimport { randomNext as hostRandom } from "modyard/sdk/internal";',
    '\nimport { random as sdkRandom } from "modyard/sdk";',
  ].join("");
}

const HOLE_CHECK = /if \(isReference<T>\(\)\)(?= \{\s+if \(!isNullable<T>\(\)\))/g;

/** To an array `Entity.NONE` would look like a hole, as would any other handle that is 0. */
function withZeroHandles(array: string): string {
  const changed = array.replace(HOLE_CHECK, "if (isManaged<T>())");
  if (changed === array) throw new Error("AssemblyScript's arrays have changed");
  return changed;
}

/** Texts by the names that `import` gives them. */
export function standardLibrary(files: SourceFiles): Map<string, string> {
  const library = new Map(Object.entries(libraryFiles));
  library.set("math", withWorldRandom(libraryFiles.math));
  library.set("array", withZeroHandles(libraryFiles.array));
  library.set("staticarray", withZeroHandles(libraryFiles.staticarray));
  library.set("console", files.read("~lib/modyard/sdk/std/console.ts") ?? "");
  return library;
}

/** What the compiler should use for these globals. */
export const GLOBAL_ALIASES: Record<string, string> = {
  abort: "~lib/modyard/sdk/boundary/failure/abortCall",
  trace: "~lib/modyard/sdk/boundary/failure/traceToLog",
  // Halves the collector's worst pause, which with 10,000 live objects was 9M fuel.
  ASC_GC_GRANULARITY: "256",
  ASC_GC_IDLEFACTOR: "120",
};
