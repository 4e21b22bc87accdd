import type { ParsedFile } from "../documents/parse.ts";
import type { Flaws } from "./flaws.ts";
import type { Report } from "./report.ts";

export interface CheckedFile {
  source: ParsedFile;
  flaws: Flaws;
  report: Report;
}

/** A place in a file under check. Its methods take pointers relative to that place. */
export class Place {
  readonly file: CheckedFile;
  readonly pointer: string;

  constructor(file: CheckedFile, pointer: string) {
    this.file = file;
    this.pointer = pointer;
  }

  /** Whether the value there is well formed, or was left out on purpose. */
  isSound(pointer = ""): boolean {
    return !this.file.flaws.touches(this.pointer + pointer);
  }

  error(pointer: string, code: string, message: string): void {
    this.file.report.add("error", this.file.source, this.pointer + pointer, code, message);
  }

  warn(pointer: string, code: string, message: string): void {
    this.file.report.add("warning", this.file.source, this.pointer + pointer, code, message);
  }

  suggest(word: string, known: Iterable<string>, advice?: string): string {
    return this.file.report.suggest(word, known, advice);
  }
}
