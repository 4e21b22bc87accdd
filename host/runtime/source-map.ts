import { decodedMappings, type SourceMapSegment, TraceMap } from "@jridgewell/trace-mapping";

/**
 * An extension that the SDK writes. A source map gives the place of inlined code, and this gives
 * the function that holds the place.
 */
export const FUNCTIONS_FIELD = "x_modyard_functions";

/** Lines and columns count from 0, as in the mappings. The end is the last character. */
export type FunctionRange = [
  name: string,
  source: number,
  line: number,
  column: number,
  endLine: number,
  endColumn: number,
];

export interface Positions {
  /** A module is one "line", whose columns are byte offsets. */
  segments: readonly SourceMapSegment[];
  sources: readonly string[];
  functions: readonly FunctionRange[];
}

function isRange(value: unknown): value is FunctionRange {
  if (!Array.isArray(value) || value.length !== 6) return false;
  return typeof value[0] === "string" && value.slice(1).every(Number.isInteger);
}

export function readPositions(sourceMap: string | undefined): Positions {
  try {
    const parsed = JSON.parse(sourceMap ?? "");
    const map = new TraceMap(parsed);
    const ranges: unknown = parsed[FUNCTIONS_FIELD];
    return {
      segments: decodedMappings(map)[0] ?? [],
      sources: map.sources.map(String),
      functions: Array.isArray(ranges) ? ranges.filter(isRange) : [],
    };
  } catch {
    // A missing or broken map costs its author the line numbers, and nothing else.
    return { segments: [], sources: [], functions: [] };
  }
}
