import { withCommas } from "../../kernel/formats/figures.ts";
import { ModuleRefused } from "./refusal.ts";

export const PAGE_BYTES = 65_536;
const MIB = 1024 * 1024;
export const DEFAULT_MAX_MEMORY_BYTES = 64 * MIB;

const SHRINK = "Build it optimised, or split it into several mods.";
const SPLIT = "Build it optimised, or split its largest function.";
const COMPLEXITY = "of complexity (locals and operands, times blocks, branches and calls)";

/** Each is below every engine's own limit, so a module that loads on one engine loads on all. */
export const LIMITS = {
  moduleBytes: { most: 16 * MIB, of: "bytes", fix: SHRINK },
  meteredModuleBytes: { most: 32 * MIB, of: "bytes once metered", fix: SHRINK },
  types: { most: 10_000, of: "types", fix: SHRINK },
  functions: { most: 100_000, of: "functions", fix: SHRINK },
  imports: { most: 1_000, of: "imports", fix: "Import only what it calls." },
  exports: { most: 10_000, of: "exports", fix: "Export only what the host calls." },
  globals: { most: 10_000, of: "globals", fix: "Keep the data in memory." },
  segments: { most: 10_000, of: "segments of one kind", fix: SHRINK },
  tableEntries: { most: 100_000, of: "table entries", fix: SHRINK },
  arity: { most: 128, of: "parameters or results in one type", fix: "Pass them in memory." },
  functionBytes: { most: MIB, of: "bytes in one function", fix: SPLIT },
  meteredFunctionBytes: { most: 7 * MIB, of: "bytes in one function once metered", fix: SPLIT },
  locals: { most: 8_000, of: "locals in one function", fix: SPLIT },
  frameBytes: { most: 65_536, of: "bytes of locals and operands in one function", fix: SPLIT },
  nesting: { most: 5_000, of: "nested blocks", fix: SPLIT },
  // An optimiser's time grows much faster than either count.
  loops: { most: 1_000, of: "loops in one function", fix: SPLIT },
  loopNesting: { most: 32, of: "nested loops", fix: SPLIT },
  branchTargets: { most: 50_000, of: "targets in one br_table", fix: SPLIT },
  jumps: { most: 30_000, of: "blocks, branches and calls in one function", fix: SPLIT },
  // A compiler copies the state of every local and operand at each jump. Unbounded, that lets a
  // module of a few hundred kilobytes take gigabytes to compile.
  functionComplexity: { most: 1_000_000, of: `${COMPLEXITY} in one function`, fix: SPLIT },
  moduleComplexity: { most: 20_000_000, of: `${COMPLEXITY} in all`, fix: SHRINK },
};

export type Limit = keyof typeof LIMITS;

/** Returns `count`, or refuses the module if that is past the limit. */
export function within(limit: Limit, count: number): number {
  const { most, of, fix } = LIMITS[limit];
  if (count <= most) return count;
  const message = `The module has more than ${withCommas(most)} ${of}. ${fix}`;
  throw new ModuleRefused("limit", message);
}
