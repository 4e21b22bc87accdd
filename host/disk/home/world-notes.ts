// What this user has decided about one world. It is not in the world's folder, because a world that
// is passed on must not bring its author's decisions with it.
import { realpathSync } from "node:fs";
import { isHash, isModId } from "../../../kernel/formats/grammar.ts";
import { listOf, matching, record, text } from "../../../kernel/formats/shapes.ts";
import type { Place } from "../file-access.ts";
import type { Target } from "../find-target.ts";
import { writeFiles } from "../write-files.ts";
import { inHome, nameFor, type RecordKind, readRecord, recordText } from "./home-folder.ts";
import type { Pinned } from "./package-cache.ts";

export interface Installed extends Pinned {
  /** The address that it came from. */
  hub: string;
}

export interface WorldNotes {
  /** The file's path, or a bundled world's name. */
  world: string;
  /** The package hashes of revoked mods that are to load without a warning. */
  kept: string[];
  /** From the game's mods screen. */
  installed: Installed[];
}

const hash = matching<string>(isHash, "a hash");
export const modId = matching<string>(isModId, "a mod's id");

const WORLD_NOTES: RecordKind<WorldNotes> = {
  kind: "world-notes",
  fields: {
    world: text(Infinity),
    kept: listOf(hash),
    installed: listOf(
      record<Installed>({
        id: modId,
        version: text(),
        hash,
        publisher: text(),
        hub: text(Infinity),
      }),
    ),
  },
  loss: "which mods were installed for this world, and which revoked ones were kept",
};

function placeOf(world: string): Place {
  return inHome("worlds", `${nameFor(world)}.json`);
}

/** The same however the world is named, and from whatever folder. */
export function lastingNameOf(target: Target): string {
  return target.kind === "bundled-world" ? target.label : realpathSync(target.path);
}

export function readNotes(target: Target): WorldNotes {
  const world = lastingNameOf(target);
  return readRecord(WORLD_NOTES, placeOf(world)) ?? { world, kept: [], installed: [] };
}

export function changeNotes(
  target: Target,
  change: (notes: WorldNotes) => Partial<WorldNotes>,
): void {
  const notes = readNotes(target);
  writeFiles([[placeOf(notes.world), recordText(WORLD_NOTES, { ...notes, ...change(notes) })]]);
}

export function keepRevoked(target: Target, packageHash: string): void {
  changeNotes(target, ({ kept }) => ({ kept: [...new Set([...kept, packageHash])] }));
}
