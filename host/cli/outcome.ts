import type { Diagnostic } from "../../kernel/formats/diagnostic.ts";
import type { Terminal } from "./terminal.ts";

export interface OutputOptions {
  json?: boolean;
}

/** What a command that succeeded has to say. */
export interface Outcome {
  warnings: readonly Diagnostic[];
  lines: string[];
  /** For `--json`, beside `ok` and `diagnostics`. */
  details: object;
}

export function printOutcome(terminal: Terminal, { json }: OutputOptions, outcome: Outcome): void {
  const { warnings, lines, details } = outcome;
  if (json) {
    terminal.json({ ok: true, diagnostics: warnings, ...details });
    return;
  }
  terminal.diagnostics(warnings);
  for (const line of lines) terminal.print(line);
}
