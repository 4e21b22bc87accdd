import {
  type Diagnostic,
  fileError,
  hasErrors,
  InputError,
} from "../../kernel/formats/diagnostic.ts";

export function fileWarning(file: string, code: string, message: string): Diagnostic {
  return { ...fileError(file, code, message), severity: "warning" };
}

/** Gathers diagnostics across the stages of loading, so that one error carries them all. */
export class Problems {
  readonly diagnostics: Diagnostic[] = [];

  add(diagnostics: Iterable<Diagnostic>): void {
    for (const diagnostic of diagnostics) this.diagnostics.push(diagnostic);
  }

  /** The result of `step` or, if it throws InputError, nothing. */
  attempt<T>(step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.add(error.diagnostics);
      return undefined;
    }
  }

  stopOnError(): void {
    if (hasErrors(this.diagnostics)) throw new InputError(this.diagnostics);
  }
}
