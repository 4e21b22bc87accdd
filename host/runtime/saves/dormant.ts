import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { counted } from "../../../kernel/formats/figures.ts";
import { byCodeUnit } from "../../../kernel/formats/names.ts";
import type { DormantRow, Noun } from "../../../kernel/state/piece.ts";
import { pieceNamed } from "../../../kernel/state/snapshot.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { quote } from "../../packages/documents/quote.ts";

export interface DormantData {
  mod: string;
  /** Otherwise the mod is loaded, and this is what an update or a limit has left no place for. */
  isMissing: boolean;
  /** Such as "2 entities, 1 stored value". */
  text: string;
}

function describe(rows: readonly DormantRow[]): string {
  const counts = new Map<Noun, number>();
  for (const { piece, row } of rows) {
    const { noun, sizeOf } = pieceNamed(piece) ?? {};
    if (noun) counts.set(noun, (counts.get(noun) ?? 0) + (sizeOf?.(row) ?? 1));
  }
  const phrases = [...counts]
    .filter(([, count]) => count > 0)
    .map(([[one, many], count]) => counted(count, one, many));
  return phrases.join(", ") || "only its place in the world";
}

/** By mod id. A row that waits for two mods counts for both. */
export function dormantDataOf({ dormant, mods }: WorldState): DormantData[] {
  const byMod = new Map<string, DormantRow[]>();
  for (const row of dormant) {
    for (const mod of row.mods) {
      if (!byMod.has(mod)) byMod.set(mod, []);
      byMod.get(mod)?.push(row);
    }
  }
  return [...byMod]
    .sort(([a], [b]) => byCodeUnit(a, b))
    .map(([mod, rows]) => ({ mod, isMissing: !mods.find(mod), text: describe(rows) }));
}

/** Discards those mods' dormant data for good, and says what it was. Throws `InputError`. */
export function purge(state: WorldState, mods: readonly string[], file: string): DormantData[] {
  const held = dormantDataOf(state);
  const unknown = mods.find((mod) => !held.some((one) => one.mod === mod));
  if (unknown !== undefined) {
    const others = held.map(({ mod }) => mod).join(", ");
    const advice = others ? `It has some for ${others}.` : "It has none at all.";
    const message = `this save has no dormant data for ${quote(unknown)}. ${advice}`;
    throw new InputError([fileError(file, "nothing-to-purge", message)]);
  }
  state.dormant = state.dormant.filter((row) => !row.mods.some((mod) => mods.includes(mod)));
  return held.filter(({ mod }) => mods.includes(mod));
}
