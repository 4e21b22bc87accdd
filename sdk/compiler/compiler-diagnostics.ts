import * as as from "assemblyscript";
import { ASSEMBLY_ENTRY } from "../../host/packages/mod/code.ts";
import type { Diagnostic } from "../../kernel/formats/diagnostic.ts";
import { explain } from "./explain.ts";

export type Place = Pick<Diagnostic, "file" | "line" | "column" | "pointer">;

export const NO_PLACE: Place = { file: ASSEMBLY_ENTRY, line: 1, column: 1, pointer: "" };

export function placeIn(source: as.Source, position: number): Place {
  const line = source.lineAt(position);
  return { file: source.normalizedPath, line, column: source.columnAt(), pointer: "" };
}

export function placeOf({ range }: { range: as.Range | null }): Place {
  return range ? placeIn(range.source, range.start) : NO_PLACE;
}

export function isAuthors({ normalizedPath }: as.Source): boolean {
  return !/^(~|assembly\/generated\.)/.test(normalizedPath);
}

/** Empties the compiler's list of errors and warnings. */
export function takeDiagnostics(program: as.Program): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (let found = as.nextDiagnostic(program); found; found = as.nextDiagnostic(program)) {
    const { range, relatedRange } = found;
    const authors = [range, relatedRange].find((one) => one && isAuthors(one.source));
    const isError = as.isError(found);
    if (!isError && !(as.isWarning(found) && authors)) continue;
    diagnostics.push({
      severity: isError ? "error" : "warning",
      code: `as${found.code}`,
      ...placeOf({ range: authors ?? range }),
      message: explain(found.message),
    });
  }
  return diagnostics;
}
