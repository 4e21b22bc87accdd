import { type Diagnostic, formatDiagnostic } from "../../kernel/formats/diagnostic.ts";
import { escaped } from "../packages/documents/quote.ts";

/** A command's surroundings. Tests supply their own. */
export interface Surroundings {
  cwd: string;
  stdout(text: string): void;
  stderr(text: string): void;
  /** Absent when nobody is there to answer. */
  confirm?(question: string): Promise<boolean>;
  /** Standard input, for a command that takes orders while it runs. */
  typedLines?(): AsyncIterable<string> & { close(): void };
  /** The next Ctrl+C calls `listener` instead of ending the process, until the result is called. */
  onInterrupt?(listener: () => void): () => void;
}

export function isYes(answer: string): boolean {
  return /^y(es)?$/i.test(answer.trim());
}

// Control characters, and those that reorder or break a line.
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Makes a stranger's text one inert line. */
function inert(text: string): string {
  return text.replace(UNSAFE, escaped);
}

/** An option or a hub's address has no lines, and `:1:1` after an address reads as its port. */
function diagnosticLine(diagnostic: Diagnostic): string {
  const { file, pointer, severity, message } = diagnostic;
  const hasLines = pointer !== "" || !/^(--[a-z]|https?:\/\/)/.test(file);
  return hasLines ? formatDiagnostic(diagnostic) : `${file} ${severity}: ${message}`;
}

/** All command output passes through here, so that no mod's text can drive the terminal. */
export class Terminal {
  readonly surroundings: Surroundings;
  exitCode = 0;

  constructor(surroundings: Surroundings) {
    this.surroundings = surroundings;
  }

  /** Writes each argument as one line of standard output. */
  print(...lines: string[]): void {
    for (const line of lines) this.surroundings.stdout(`${inert(line)}\n`);
  }

  /** Writes each argument as one line of standard error. */
  note(...lines: string[]): void {
    for (const line of lines) this.surroundings.stderr(`${inert(line)}\n`);
  }

  /** JSON's own escapes are the same, so the value is unchanged. */
  json(value: unknown): void {
    this.print(JSON.stringify(value));
  }

  diagnostics(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) this.note(diagnosticLine(diagnostic));
  }
}
