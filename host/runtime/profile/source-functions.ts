// Names the source function that an instruction came from.
import type { SourceMapSegment } from "@jridgewell/trace-mapping";
import { lastAtOrBelow } from "../../../kernel/collections/sorted-list.ts";
import type { ProbedModule } from "../../sandbox/profile/probed-module.ts";
import { type FunctionRange, type Positions, readPositions } from "../source-map.ts";
import { shortName } from "../source-trace.ts";

const MAX_TEXT_LENGTH = 200;
/** Past this many in one file, finding each instruction's function would take too long. */
const MAX_RANGES_PER_FILE = 5_000;

export interface SourceFunction {
  name: string;
  file?: string;
  /** Where it is declared or, if the map does not say, its first line with code. */
  line?: number;
  isHost?: true;
}

function holds([, , line, column, endLine, endColumn]: FunctionRange, at: number[]): boolean {
  const [, , atLine, atColumn] = at;
  const hasBegun = (atLine - line || atColumn - column) >= 0;
  return hasBegun && (endLine - atLine || endColumn - atColumn) >= 0;
}

/** The same function is always the same object. */
export class SourceFunctions {
  readonly #module: ProbedModule;
  readonly #positions: Positions;
  readonly #segmentOffsets: number[];
  /** By source, in order of where they begin. */
  readonly #ranges = new Map<number, FunctionRange[]>();
  readonly #known = new Map<string, SourceFunction>();
  readonly #compiled = new Map<number, SourceFunction>();
  readonly #bySegment = new Map<SourceMapSegment, SourceFunction>();

  constructor(module: ProbedModule, sourceMap: string | undefined) {
    this.#module = module;
    const positions = readPositions(sourceMap);
    // An instruction that the compiler gave no place, such as a loop's branch, goes with the last.
    const segments = positions.segments.filter((segment) => segment.length > 1);
    this.#positions = { ...positions, segments };
    this.#segmentOffsets = this.#positions.segments.map(([offset]) => offset);
    for (const range of this.#positions.functions.toSorted((a, b) => a[2] - b[2] || a[3] - b[3])) {
      const ofFile = this.#ranges.get(range[1]) ?? [];
      if (ofFile.length < MAX_RANGES_PER_FILE) ofFile.push(range);
      this.#ranges.set(range[1], ofFile);
    }
  }

  /** A function of the module, or one that it imports. */
  compiled(functionIndex: number): SourceFunction {
    const found = this.#compiled.get(functionIndex) ?? this.#once(this.#describe(functionIndex));
    this.#compiled.set(functionIndex, found);
    return found;
  }

  /** The function itself, unless the instruction was inlined into it from another. */
  at(functionIndex: number, offset: number): SourceFunction {
    const outer = this.compiled(functionIndex);
    const { start } = this.#module.functions[functionIndex];
    const segment = this.#positions.segments[lastAtOrBelow(this.#segmentOffsets, offset)];
    if (start === undefined || !segment || segment[0] < start) return outer;
    const found = this.#bySegment.get(segment) ?? this.#holderOf(segment, outer);
    this.#bySegment.set(segment, found);
    return found;
  }

  #holderOf(segment: SourceMapSegment, outer: SourceFunction): SourceFunction {
    const source = segment[1] as number;
    const range = this.#ranges.get(source)?.findLast((one) => holds(one, segment));
    if (range) return this.#once(this.#declaredBy(range));
    const file = this.#fileOf(source);
    // With ranges, what lies in none is a constant or a default value, which belongs to its user.
    if (file === outer.file || this.#ranges.size > 0) return outer;
    return this.#once({ name: "(inlined code)", file });
  }

  #describe(functionIndex: number): SourceFunction {
    const { name, start } = this.#module.functions[functionIndex];
    if (start === undefined) {
      const { module, name: imported } = this.#module.metered.imports[functionIndex];
      return { name: `${module.replace(/.*\/|@.*/g, "")}.${imported}`, isHost: true };
    }
    const short = shortName({ name, functionIndex });
    // AssemblyScript names a function by its file, less the ending, and then its own name.
    const [, stem, bareName] =
      /^(.*)\/(.*)$/.exec(name?.replace(/<.*>|@varargs$/g, "") ?? "") ?? [];
    const source = this.#positions.sources.indexOf(`${stem}.ts`);
    const range = this.#ranges.get(source)?.find(([declared]) => declared === bareName);
    return range ? this.#declaredBy(range) : { name: short, ...this.#firstPlace(functionIndex) };
  }

  #firstPlace(functionIndex: number): Pick<SourceFunction, "file" | "line"> {
    const { functions } = this.#module;
    const first =
      lastAtOrBelow(this.#segmentOffsets, (functions[functionIndex].start ?? 0) - 1) + 1;
    const end = functions[functionIndex + 1]?.start ?? Number.POSITIVE_INFINITY;
    const [offset = end, source, line = 0] = this.#positions.segments[first] ?? [];
    // With ranges, a function that has none is the compiler's, and its lines are only inlined ones.
    if (source === undefined || offset >= end || this.#ranges.size > 0) return {};
    return { file: this.#fileOf(source), line: line + 1 };
  }

  #declaredBy([name, source, line]: FunctionRange): SourceFunction {
    return { name: name.slice(0, MAX_TEXT_LENGTH), file: this.#fileOf(source), line: line + 1 };
  }

  #fileOf(source: number): string | undefined {
    return this.#positions.sources[source]?.slice(0, MAX_TEXT_LENGTH);
  }

  #once(described: SourceFunction): SourceFunction {
    const key = JSON.stringify(described);
    if (!this.#known.has(key)) this.#known.set(key, described);
    return this.#known.get(key) as SourceFunction;
  }
}
