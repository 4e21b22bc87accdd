// From the sandbox's frames to the author's functions, files and lines.
import type { SourceMapSegment } from "@jridgewell/trace-mapping";
import type { ModCode } from "../packages/mod-set.ts";
import type { Frame } from "../sandbox/index.ts";
import { type Positions, readPositions } from "./source-map.ts";

const LOOP_OPCODE = 0x03;
const MAX_FRAMES = 8;
const MAX_NAME_LENGTH = 200;
const QUERY_CLOSE = /^assembly\/generated\/(\w{1,64})\$\$close$/;

/** AssemblyScript marks its library and the SDK with `~`. */
const ASSEMBLY_LIBRARY = /^(start:)?(~|assembly\/generated[/.])/;
const RUST_LIBRARY = /^<?(core|alloc|std|dlmalloc|__rustc)::|^\/rustc\//;

function isLibrary(path: string): boolean {
  return ASSEMBLY_LIBRARY.test(path) || RUST_LIBRARY.test(path);
}

/** A Rust panic hook is the author's code, but it only reports the fault. */
function outsidePanicHook(frames: readonly Frame[]): readonly Frame[] {
  return frames.slice(frames.findIndex(({ name }) => name?.startsWith("std::panicking::")) + 1);
}

/** AssemblyScript puts a function's file before its name, and its type arguments after. */
export function shortName({ name, functionIndex }: Pick<Frame, "name" | "functionIndex">): string {
  if (name === undefined) return `function ${functionIndex}`;
  if (name.startsWith("start:")) return "top-level code";
  return name.slice(0, MAX_NAME_LENGTH).replace(/[^/<>,]*\//g, "");
}

export class SourceTracer {
  readonly #code: ModCode;
  #positions: Positions | undefined;

  constructor(code: ModCode) {
    this.#code = code;
  }

  /** Such as `lift (assembly/lift.ts:12)`, innermost first. */
  describe(frames: readonly Frame[]): string[] {
    // Values set through a query are checked after the author's function has returned.
    const query = frames.map(({ name }) => QUERY_CLOSE.exec(name ?? "")?.[1]).find(Boolean);
    if (query) return [`the end of the system, in the changes to ${query}`];
    const authors = outsidePanicHook(frames).filter(({ name }) => !isLibrary(name ?? ""));
    const lines = (authors.length > 0 ? authors : frames).map((frame) => {
      const place = isLibrary(frame.name ?? "") ? undefined : this.#placeOf(frame);
      return place ? `${shortName(frame)} (${place})` : shortName(frame);
    });
    return lines.filter((line, index) => line !== lines[index - 1]).slice(0, MAX_FRAMES);
  }

  /** Whether the frame stopped in a generated accessor, which goes out of bounds only off its rows. */
  isInAccessor(frame: Frame | undefined): boolean {
    this.#positions ??= readPositions(this.#code.sourceMap);
    const { segments, sources } = this.#positions;
    const segment = frame && segments.findLast((one) => one[0] <= frame.offset);
    return sources[segment?.[1] ?? -1] === "assembly/generated.ts";
  }

  /**
   * Library code is inlined into the author's, so this is the function's last line of the author's
   * before the offset. Fuel is checked on entering a function or a loop, and then it is the next.
   */
  #placeOf({ offset, span: [start, end] }: Frame): string | undefined {
    this.#positions ??= readPositions(this.#code.sourceMap);
    const { segments, sources } = this.#positions;
    const sourceOf = (segment: SourceMapSegment): string => sources[segment[1] ?? -1] ?? "~";
    const own = segments.filter(
      (one) => one[0] >= start && one[0] < end && !isLibrary(sourceOf(one)),
    );
    const before = own.findLast((one) => one[0] <= offset);
    const after = own.find((one) => one[0] >= offset);
    const found = this.#code.bytes[offset] === LOOP_OPCODE ? (after ?? before) : (before ?? after);
    return found && `${sourceOf(found).slice(0, MAX_NAME_LENGTH)}:${(found[2] ?? 0) + 1}`;
  }
}

/** Adds the place that a failed assertion named, if the trace has no such line. */
export function withPlace(trace: string[], file: string, line: number): string[] {
  const place = `${file.slice(0, MAX_NAME_LENGTH)}:${line}`;
  const isKnown = file === "" || isLibrary(file) || trace.some((frame) => frame.includes(place));
  return isKnown ? trace : [place, ...trace];
}
