// The commands that edit a world's list of mods and its lock.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { Lockfile, ModManifest } from "../../../kernel/formats/documents.ts";
import { MOD_ID } from "../../../kernel/formats/grammar.ts";
import { WorldEdit } from "../../disk/world-edit.ts";
import { didYouMean } from "../../packages/documents/nearest.ts";
import { diagnosticAt } from "../../packages/documents/parse.ts";
import { quote, quoteList } from "../../packages/documents/quote.ts";
import { Problems } from "../../packages/problems.ts";
import { parseRequest } from "../../packages/world/world-file.ts";
import { consultHub } from "../installing/consult-hub.ts";
import type { Outcome, OutputOptions } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { relock } from "./relock.ts";

export interface EditOptions extends OutputOptions {
  yes?: boolean;
  hub?: string;
}

export function lockWorld(world: string, { surroundings }: Terminal): Promise<Outcome> {
  return relock(new WorldEdit(world, surroundings.cwd));
}

export async function updateWorld(
  world: string,
  { yes, hub }: EditOptions,
  terminal: Terminal,
): Promise<Outcome> {
  const edit = new WorldEdit(world, terminal.surroundings.cwd);
  edit.keepsLockedVersions = false;
  return relock(edit, { consent: { terminal, yes }, consultation: await consultHub(edit, hub) });
}

export async function addMod(
  entry: string,
  world: string,
  { yes, hub }: EditOptions,
  terminal: Terminal,
  running?: Lockfile,
): Promise<Outcome> {
  if (!new RegExp(`^${MOD_ID}(?:@.+)?$`).test(entry)) {
    const message = `${quote(entry)} is not a mod's id. Put the mod's folder or zip in the mods folder beside the world, and give the "id" from its mod.json.`;
    throw new InputError([fileError(world, "invalid-mod-id", message)]);
  }
  const edit = new WorldEdit(world, terminal.surroundings.cwd);
  edit.draft.list(entry);
  const consultation = await consultHub(edit, hub, parseRequest(entry).id);
  return relock(edit, { consent: { terminal, yes, adding: true }, consultation, running });
}

function dependents(id: string, mods: ModManifest[]): string[] {
  return mods.filter(({ depends = {} }) => Object.hasOwn(depends, id)).map((mod) => mod.id);
}

function notListed(id: string, { world }: WorldEdit["draft"], loaded: ModManifest[]): InputError {
  const needing = dependents(id, loaded);
  const listed = world.value.mods.map((entry) => parseRequest(entry).id);
  const hint =
    needing.length > 0
      ? ` It loads as a dependency of ${quoteList(needing, "and")}.`
      : didYouMean(id, listed);
  const message = `the world does not list ${quote(id)}.${hint}`;
  return new InputError([diagnosticAt(world, "/mods", "not-listed", message)]);
}

/** Mods that stop loading lose their grants, limits and settings, so that adding one asks afresh. */
export async function removeMod(
  id: string,
  world: string,
  { surroundings }: Terminal,
  running?: Lockfile,
): Promise<Outcome> {
  const edit = new WorldEdit(world, surroundings.cwd);
  // The mod is often being removed because the world does not resolve with it.
  const before = new Problems().attempt(() => edit.chosenMods()) ?? [];
  if (!edit.draft.lists(id)) throw notListed(id, edit.draft, before);
  edit.draft.unlist(id);

  const after = edit.chosenMods();
  const gone = new Set([id, ...[...before, ...(edit.oldLock?.mods ?? [])].map((mod) => mod.id)]);
  for (const mod of after) gone.delete(mod.id);
  const notes = [...gone].flatMap((other) =>
    edit.draft.forget(other).map((table) => `Removed the ${table} of "${other}".`),
  );
  const needing = dependents(id, after);
  if (needing.length > 0)
    notes.push(`"${id}" still loads, as a dependency of ${quoteList(needing, "and")}.`);

  const outcome = await relock(edit, { running });
  return { ...outcome, lines: [...outcome.lines, ...notes] };
}
