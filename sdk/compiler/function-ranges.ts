import * as as from "assemblyscript";
import { FUNCTIONS_FIELD, type FunctionRange } from "../../host/runtime/source-map.ts";

function lineAndColumn(source: as.Source, position: number): [number, number] {
  return [source.lineAt(position) - 1, source.columnAt() - 1];
}

/** Adds to a source map where each function that the compiler used lies, inlined or not. */
export function withFunctionRanges(sourceMap: string, program: as.Program): string {
  const map: { sources: string[] } = JSON.parse(sourceMap);
  const prototypes = [...program.instancesByName.values()]
    .filter((element) => element instanceof as.Function)
    .map(({ prototype }) => prototype)
    .filter(({ bodyNode }) => bodyNode !== null);
  // By declaration, because a generic function or class has an instance for each set of types.
  const names = new Map(prototypes.map((one) => [one.declaration, one.internalName]));
  const ranges = [...names].flatMap(([{ range }, name]): FunctionRange[] => {
    const { source, start, end } = range;
    const index = map.sources.indexOf(source.normalizedPath);
    if (index === -1) return [];
    const bareName = name.replace(/<.*>/, "").replace(/.*\//, "");
    return [[bareName, index, ...lineAndColumn(source, start), ...lineAndColumn(source, end - 1)]];
  });
  return JSON.stringify({ ...map, [FUNCTIONS_FIELD]: ranges });
}
