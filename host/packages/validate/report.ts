import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { byCodeUnit } from "../../../kernel/formats/names.ts";
import { didYouMean } from "../documents/nearest.ts";
import { diagnosticAt, type ParsedFile } from "../documents/parse.ts";

// Each counts errors and warnings apart, so that warnings never crowd out an error.
const MAX_PER_FILE = 100;
const MAX_IN_ALL = 1000;

/** How many known words all of a pass's suggestions together may compare with. */
const SUGGESTION_BUDGET = 500_000;

class Tally {
  readonly perFile = new Map<ParsedFile, number>();
  listed = 0;
  unlisted = 0;
  firstUnlisted?: ParsedFile;

  /** Counts one more problem, and says whether there is room to list it. */
  admits(file: ParsedFile): boolean {
    const inFile = (this.perFile.get(file) ?? 0) + 1;
    this.perFile.set(file, inFile);
    const hasRoom = inFile <= MAX_PER_FILE && this.listed < MAX_IN_ALL;
    if (hasRoom) this.listed++;
    else this.unlisted++;
    if (!hasRoom) this.firstUnlisted ??= file;
    return hasRoom;
  }
}

/** The diagnostics of one pass, bounded in number and in the cost of their suggestions. */
export class Report {
  readonly #diagnostics: Diagnostic[] = [];
  readonly #tallies = { error: new Tally(), warning: new Tally() };
  #comparisonsLeft = SUGGESTION_BUDGET;

  add(
    severity: Diagnostic["severity"],
    file: ParsedFile,
    pointer: string,
    code: string,
    message: string,
  ): void {
    if (!this.#tallies[severity].admits(file)) return;
    this.#diagnostics.push(diagnosticAt(file, pointer, code, message, severity));
  }

  hasErrorsIn(file: ParsedFile): boolean {
    return this.#tallies.error.perFile.has(file);
  }

  /** ` Did you mean "x"?` if a known word is close, and otherwise the advice. */
  suggest(word: string, known: Iterable<string>, advice = ""): string {
    const hasBudget = this.#comparisonsLeft > 0;
    return (hasBudget && didYouMean(word, this.#counted(known))) || (advice && ` ${advice}`);
  }

  *#counted(words: Iterable<string>): Iterable<string> {
    for (const word of words) {
      this.#comparisonsLeft--;
      yield word;
    }
  }

  /** By file, then by place in the file. */
  finish(): Diagnostic[] {
    const diagnostics = this.#diagnostics.toSorted(
      (a, b) => byCodeUnit(a.file, b.file) || a.line - b.line || a.column - b.column,
    );
    for (const severity of ["error", "warning"] as const) {
      const { unlisted, firstUnlisted } = this.#tallies[severity];
      if (!firstUnlisted) continue;
      const message = `${withCommas(unlisted)} more ${severity}s are not listed. Fix these, then check again.`;
      diagnostics.push(diagnosticAt(firstUnlisted, "", "too-many-problems", message, severity));
    }
    return diagnostics;
  }
}
