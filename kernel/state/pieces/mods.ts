import { MAX_KEY_LENGTH } from "../../call/storage-access.ts";
import { byCodeUnit } from "../../formats/names.ts";
import { flag, lanes, listOf, record, refined, text, tuple, whole } from "../../formats/shapes.ts";
import type { Mod } from "../../mod/mod.ts";
import { entryBytes } from "../../mod/storage.ts";
import type { Piece } from "../piece.ts";
import { name, tick } from "../value-shapes.ts";
import type { WorldState } from "../world-state.ts";

type Kept = "id" | "joinedTick" | "hasStarted" | "dataVersion" | "dataTick" | "spawnCredit";

interface ModRow extends Pick<Mod, Kept> {
  random: Int32Array;
  cosmeticRandom: Int32Array;
}

interface StorageRow {
  mod: string;
  entries: [key: string, value: Uint8Array][];
}

const randomState = refined(
  lanes<Int32Array>(Int32Array, 4),
  (words) => words.some((word) => word !== 0),
  "more than zeros",
);

const knownMods = (): Set<Mod> => new Set();

function sortedMods({ mods }: WorldState): Mod[] {
  return mods.items.toSorted((a, b) => byCodeUnit(a.id, b.id));
}

export const mods: Piece<ModRow> = {
  name: "mods",
  shape: record<ModRow>({
    id: name,
    joinedTick: tick,
    hasStarted: flag,
    dataVersion: text(),
    dataTick: tick,
    spawnCredit: whole(),
    random: randomState,
    cosmeticRandom: randomState,
  }),
  save: (state) =>
    sortedMods(state).map((mod) => {
      const { id, joinedTick, hasStarted, dataVersion, dataTick, spawnCredit } = mod;
      const streams = { random: mod.random.state, cosmeticRandom: mod.cosmeticRandom.state };
      return { id, joinedTick, hasStarted, dataVersion, dataTick, spawnCredit, ...streams };
    }),
  restore(row, opening) {
    const { id, random, cosmeticRandom, ...fields } = row;
    const mod = opening.state.mods.find(id);
    if (!mod) return opening.setAside(row, [id]);
    opening.scratch(knownMods).add(mod);
    mod.random.state.set(random);
    mod.cosmeticRandom.state.set(cosmeticRandom);
    // A fresh mod has all the credit that it may have.
    Object.assign(mod, fields, { spawnCredit: Math.min(fields.spawnCredit, mod.spawnCredit) });
  },
  finish(opening) {
    const { tick: now, mods: loaded } = opening.state;
    for (const mod of loaded.items) {
      if (opening.scratch(knownMods).has(mod)) continue;
      mod.joinedTick = now;
      mod.dataTick = now;
    }
  },
};

export const storage: Piece<StorageRow> = {
  name: "storage",
  noun: ["stored value", "stored values"],
  sizeOf: ({ entries }) => entries.length,
  shape: record<StorageRow>({
    mod: name,
    entries: listOf(
      tuple<[string, Uint8Array]>(text(MAX_KEY_LENGTH), lanes<Uint8Array>(Uint8Array)),
    ),
  }),
  save: (state) =>
    sortedMods(state)
      .filter((mod) => mod.storage.size > 0)
      .map((mod) => ({ mod: mod.id, entries: mod.storage.sortedEntries() })),
  restore(row, opening) {
    const mod = opening.state.mods.find(row.mod);
    const entries: StorageRow["entries"] = [];
    for (const [key, value] of row.entries) {
      const roomBytes = mod ? mod.limits.storageKB * 1024 - mod.storage.usedBytes : 0;
      if (mod && entryBytes(key, value) <= roomBytes && !mod.storage.get(key)) {
        mod.storage.set(key, value);
      } else entries.push([key, value]);
    }
    if (entries.length > 0) opening.setAside({ ...row, entries }, [row.mod]);
  },
};
