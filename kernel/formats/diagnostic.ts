/** One problem in a user's files. The validator, the compiler and the loader all report these. */
export interface Diagnostic {
  severity: "error" | "warning";
  /** Stable and kebab-case, such as `unknown-key`. */
  code: string;
  /** With forward slashes, relative to the mod or world that was named. */
  file: string;
  /** From 1. */
  line: number;
  column: number;
  /** A JSON pointer; empty for a whole file or for source code. */
  pointer: string;
  /** The cause, then the fix. */
  message: string;
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

export function formatDiagnostic({ file, line, column, severity, message }: Diagnostic): string {
  return `${file}:${line}:${column} ${severity}: ${message}`;
}

/** An error about a file as a whole. */
export function fileError(file: string, code: string, message: string): Diagnostic {
  return { severity: "error", code, file, line: 1, column: 1, pointer: "", message };
}

/** Thrown when the user's input is at fault. The command line prints it and exits 1. */
export class InputError extends Error {
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(formatDiagnostic).join("\n"));
    this.name = "InputError";
    this.diagnostics = diagnostics;
  }
}
