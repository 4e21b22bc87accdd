// Reads a JSON file, and names the cause when it cannot.

import { type JSONVisitor, printParseErrorCode, visit } from "jsonc-parser";
import { type Diagnostic, fileError } from "../../../kernel/formats/diagnostic.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { MB } from "../../../kernel/formats/limits.ts";
import { upgradeDocument } from "../../../kernel/formats/migrations.ts";
import { explainOtherFormat } from "./other-formats.ts";
import { childPointer } from "./pointer.ts";
import { type Position, Positions } from "./positions.ts";
import { quote } from "./quote.ts";
import { explainSyntax, NOT_UTF8 } from "./syntax-messages.ts";

export const MAX_DOCUMENT_BYTES = 16 * MB;
const MAX_DOCUMENT_DEPTH = 64;
/** Bounds memory, which the size alone does not: `[],` is three bytes and makes an array. */
const MAX_DOCUMENT_VALUES = 1_000_000;
const MAX_SLIPS = 20;

export interface ParsedFile<T = unknown> {
  file: string;
  value: T;
  /** Where the value at a JSON pointer starts. */
  at(pointer: string): Position;
}

export function diagnosticAt(
  parsed: ParsedFile,
  pointer: string,
  code: string,
  message: string,
  severity: Diagnostic["severity"] = "error",
): Diagnostic {
  return { severity, code, file: parsed.file, ...parsed.at(pointer), pointer, message };
}

interface Problem {
  offset: number;
  pointer: string;
  code: string;
  message: string;
}

class Unreadable extends Error {}

/** Builds the value. A slip that leaves the meaning clear is noted; any other error ends the read. */
class Reader implements JSONVisitor {
  readonly problems: Problem[] = [];
  readonly #text: string;
  readonly #root: unknown[] = [];
  readonly #open: (unknown[] | Record<string, unknown>)[] = [this.#root];
  /** The key being read in each open object. */
  readonly #keys: string[] = [""];
  #values = 0;
  #commaOffset = -1;

  constructor(text: string) {
    this.#text = text;
  }

  get value(): unknown {
    return this.#root[0];
  }

  onObjectBegin = (offset: number): void => this.#begin({}, offset);
  onArrayBegin = (offset: number): void => this.#begin([], offset);
  onObjectEnd = (): void => this.#end();
  onArrayEnd = (): void => this.#end();

  onObjectProperty = (key: string, offset: number): void => {
    this.#keys[this.#keys.length - 1] = key;
    if (!Object.hasOwn(this.#open[this.#open.length - 1], key)) return;
    const message = `the key ${quote(key)} appears twice in this object. Keep one.`;
    this.#note(offset, "duplicate-key", message, true);
  };

  onLiteralValue = (value: unknown, offset: number): void => {
    // -0 is read as 0, because a digest of the document cannot tell them apart.
    this.#add(value === 0 ? 0 : value, offset);
    if (typeof value !== "number" || Number.isFinite(value)) return;
    this.#stop(
      offset,
      "number-too-large",
      "this number is too large to store. Use a smaller one.",
      true,
    );
  };

  onSeparator = (separator: string, offset: number): void => {
    if (separator === ",") this.#commaOffset = offset;
  };

  onComment = (offset: number): void => {
    const message = 'JSON has no comments. Remove this one, or move it to a "description".';
    this.#note(offset, "json-syntax", message);
  };

  onError: JSONVisitor["onError"] = (code, offset, length) => {
    const message = explainSyntax(printParseErrorCode(code), this.#text, offset, length);
    this.#stop(offset, message === NOT_UTF8 ? "not-utf8" : "json-syntax", message);
  };

  #add(value: unknown, offset: number): void {
    if (++this.#values > MAX_DOCUMENT_VALUES) {
      const limit = withCommas(MAX_DOCUMENT_VALUES);
      this.#stop(offset, "document-too-large", `the file holds over ${limit} values. Split it.`);
    }
    this.#commaOffset = -1;
    const container = this.#open[this.#open.length - 1];
    const key = this.#keys[this.#keys.length - 1];
    if (Array.isArray(container)) container.push(value);
    else if (key !== "__proto__") container[key] = value;
    else {
      const ordinary = { value, enumerable: true, writable: true, configurable: true };
      Object.defineProperty(container, key, ordinary);
    }
  }

  #begin(container: unknown[] | Record<string, unknown>, offset: number): void {
    if (this.#open.length > MAX_DOCUMENT_DEPTH) {
      const message = `values are nested more than ${MAX_DOCUMENT_DEPTH} deep. Flatten them.`;
      this.#stop(offset, "document-too-deep", message);
    }
    this.#add(container, offset);
    this.#open.push(container);
    this.#keys.push("");
  }

  #end(): void {
    if (this.#commaOffset >= 0) {
      const message = "JSON allows no comma after the last item. Remove it.";
      this.#note(this.#commaOffset, "json-syntax", message);
    }
    this.#commaOffset = -1;
    this.#open.pop();
    this.#keys.pop();
  }

  #pointer(): string {
    const steps = this.#open.map((open, n) =>
      Array.isArray(open) ? open.length - 1 : this.#keys[n],
    );
    return steps.slice(1).reduce<string>(childPointer, "");
  }

  #note(offset: number, code: string, message: string, isAboutValue = false): void {
    if (this.problems.length >= MAX_SLIPS) return;
    this.problems.push({ offset, pointer: isAboutValue ? this.#pointer() : "", code, message });
  }

  #stop(offset: number, code: string, message: string, isAboutValue = false): never {
    this.problems.push({ offset, pointer: isAboutValue ? this.#pointer() : "", code, message });
    throw new Unreadable();
  }
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

/**
 * After a comment, a trailing comma or a repeated key there are errors and also a value, so that
 * the file's other problems can be reported in the same pass.
 */
export function parseDocument(
  file: string,
  bytes: Uint8Array,
): { parsed?: ParsedFile; diagnostics: Diagnostic[] } {
  const otherFormat = explainOtherFormat(bytes);
  if (otherFormat) return { diagnostics: [fileError(file, "not-json", otherFormat)] };
  if (bytes.length > MAX_DOCUMENT_BYTES) {
    const message = `the file is larger than ${MAX_DOCUMENT_BYTES / MB} MB. Split it.`;
    return { diagnostics: [fileError(file, "document-too-large", message)] };
  }
  let text: string;
  try {
    text = utf8.decode(bytes);
  } catch {
    return { diagnostics: [fileError(file, "not-utf8", NOT_UTF8)] };
  }

  const reader = new Reader(text);
  const positions = new Positions(text);
  let parsed: ParsedFile | undefined;
  try {
    visit(text, reader, { allowTrailingComma: true });
    const value = upgradeDocument(reader.value);
    parsed = { file, value, at: (pointer) => positions.ofPointer(pointer) };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
  const diagnostics = reader.problems.map(({ offset, pointer, code, message }): Diagnostic => {
    return { severity: "error", code, file, ...positions.ofOffset(offset), pointer, message };
  });
  return { parsed, diagnostics };
}
