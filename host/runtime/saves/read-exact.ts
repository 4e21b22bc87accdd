// The part of a save that only the same mods on the same engine can use.
import { lanes, listOf, optional, record, whole } from "../../../kernel/formats/shapes.ts";
import { EXACT_PIECES } from "../../../kernel/state/pieces/exact.ts";
import type { RowsByPiece } from "../../../kernel/state/snapshot.ts";
import type { ModSet } from "../../packages/mod-set.ts";
import type { InstanceSnapshot } from "../../sandbox/index.ts";
import type { Sections } from "../stored/container.ts";
import type { ProgramSnapshot } from "../wasm-program.ts";
import { readSection } from "./read-save.ts";
import { EXACT, MEMORY, RAPIER } from "./save-file.ts";

const bytes = lanes<Uint8Array>(Uint8Array);

const program = record<ProgramSnapshot>({
  instance: optional(record<InstanceSnapshot>({ memory: bytes, globals: bytes })),
  memoryBytes: whole(),
});

/** The rows are checked as they are restored. Throws `InputError`. */
export function readExact(
  sections: Sections,
  file: string,
  { mods }: ModSet,
): { exact: RowsByPiece; programs: Map<string, ProgramSnapshot> } {
  const rows = optional(listOf((row) => row));
  const engine = sections.get(RAPIER);
  const exact = EXACT_PIECES.map(({ name }) => {
    if (EXACT + name === RAPIER) return [name, engine ? [engine] : []] as [string, unknown[]];
    return [name, readSection(sections, file, EXACT + name, rows) ?? []] as const;
  });
  const programs = mods
    .filter(({ code }) => code)
    .map(({ id }) => [id, readSection(sections, file, MEMORY + id, program)] as const);
  return { exact: Object.fromEntries(exact), programs: new Map(programs) };
}
