import { lastAtOrBelow } from "../../kernel/collections/sorted-list.ts";
import { readFunctionNames } from "./binary/function-names.ts";
import type { Rewriting } from "./rewrite/rewrite.ts";

export interface Frame {
  functionIndex: number;
  /** From the name section: the module's own text, so escape it for display. */
  name?: string;
  /** A byte offset in the original module, as source maps use. */
  offset: number;
  /** The offsets that the whole function lies between. */
  span: [start: number, end: number];
}

// The WebAssembly web API's format, then what source-map hooks make of it: a column from 1.
const LOCATION = /wasm-function\[(\d+)\]:(0x[0-9a-f]+)|wasm:\/\/wasm\/\w+:1:(\d+)/g;

/** Reads an error's stack text back into places in the original module. */
export class FrameReader {
  readonly #rewriting: Rewriting;
  #names: Map<number, string> | undefined;

  constructor(rewriting: Rewriting) {
    this.#rewriting = rewriting;
  }

  framesOf(error: unknown): Frame[] {
    if (!(error instanceof Error) || typeof error.stack !== "string") return [];
    // V8 starts the stack with the message, which may be a guest's text dressed up as frames.
    const trace = error.stack.replace(`: ${error.message}`, "");
    return [...trace.matchAll(LOCATION)].flatMap(([, index, offset, column]) => {
      const frame = this.#frameAt(offset ? Number(offset) : Number(column) - 1);
      // An import may have called into another module, such as the physics engine.
      const original = Number(index) - this.#rewriting.indexShift;
      const isOurs = frame && (index === undefined || original === frame.functionIndex);
      return isOurs ? [frame] : [];
    });
  }

  #frameAt(rewrittenOffset: number): Frame | undefined {
    const { outline, offsets, functionStarts } = this.#rewriting;
    const body = lastAtOrBelow(functionStarts, rewrittenOffset);
    const isInjected = body === outline.bodies.length;
    if (body === -1 || isInjected) return undefined;

    const { nameSection = new Uint8Array(), functions, imports } = outline;
    this.#names ??= readFunctionNames(nameSection, functions.length);
    const functionIndex = imports.length + body;
    const name = this.#names.get(functionIndex);
    const offset = offsets.originalOffset(rewrittenOffset);
    const span: Frame["span"] = [outline.bodies[body - 1]?.end ?? 0, outline.bodies[body].end];
    return { functionIndex, ...(name !== undefined && { name }), offset, span };
  }
}
