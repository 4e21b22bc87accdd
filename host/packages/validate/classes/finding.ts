import type { Diagnostic } from "../../../../kernel/formats/diagnostic.ts";

/** A problem in a resolved class, which may lie in what the class inherits. */
export interface Finding {
  /** Into the resolved class. */
  pointer: string;
  code: string;
  message: string;
  severity?: Diagnostic["severity"];
  /** A word that was not among those known, for a suggestion. */
  misspelt?: [word: string, known: string[]];
}
