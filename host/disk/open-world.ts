import { InputError } from "../../kernel/formats/diagnostic.ts";
import { MAX_DOCUMENT_BYTES } from "../packages/documents/parse.ts";
import { checkLock } from "../packages/lock/check-lock.ts";
import { makeLock } from "../packages/lock/make-lock.ts";
import type { Mod } from "../packages/mod/mod.ts";
import { Problems } from "../packages/problems.ts";
import type { LoadedWorld } from "../packages/world/activate.ts";
import { checkBeyondWorld } from "../packages/world/faulty-world.ts";
import { readDocument, type WorldFile } from "../packages/world/world-file.ts";
import { PRICE_TABLE_VERSION } from "../sandbox/prices.ts";
import { type BuildOptions, buildWorld } from "./build-world.ts";
import { readFile } from "./file-access.ts";
import { findTarget, findWorld, type Target } from "./find-target.ts";
import { hubOf } from "./home/hub-address.ts";
import { silenceNotes } from "./home/known-hubs.ts";
import { installedBundle } from "./installed-bundle.ts";
import { type LoneModOptions, unspokenDialogue, worldForMod } from "./lone-mod.ts";
import { inputOf, readLock } from "./world-on-disk.ts";

export interface OpenOptions extends BuildOptions, LoneModOptions {
  /** A world for a mod to join, in place of the empty plane. Its lock is not obeyed. */
  within?: string;
}

export interface OpenedWorld extends LoadedWorld {
  /** What the user should be told, such as what a lone mod was granted. */
  notes: string[];
  /** The mod that was named, if the target was one. */
  subject?: Mod;
}

function hostWorld({ within, cwd }: OpenOptions): Partial<LoneModOptions> {
  if (within === undefined) return {};
  const target = findWorld(within, cwd);
  const world = readWorld(target);
  // Only a lock reads the first two, and a mod that is being written is on no hub's list.
  const unread = { build: undefined, registry: undefined, curated: undefined };
  const { shelf } = inputOf(target, world, world.value.hub ? readLock(target) : undefined);
  return { world: { ...world.value, ...unread }, offers: shelf.offers };
}

export async function openMod(
  target: Target,
  options: OpenOptions,
): Promise<OpenedWorld & { subject: Mod }> {
  const { input, subject, notes } = worldForMod(target, installedBundle(), {
    ...options,
    ...hostWorld(options),
  });
  const loaded = await buildWorld(input, options);
  return {
    ...loaded,
    warnings: [...loaded.warnings, ...unspokenDialogue(loaded, subject)],
    notes,
    subject: loaded.mods.find(({ files }) => files === subject.files) as Mod,
  };
}

function readWorld(target: Target): WorldFile {
  const bytes = readFile(target, MAX_DOCUMENT_BYTES);
  const problems = new Problems();
  const world = problems.attempt(() => readDocument(target.label, bytes, "world"));
  if (world) return world;
  const faults = problems.diagnostics;
  const beyond = checkBeyondWorld(target.label, bytes, faults, (mended) =>
    inputOf(target, mended, readLock(target)),
  );
  throw new InputError([...faults, ...beyond]);
}

async function openWorldFile(target: Target, options: OpenOptions): Promise<OpenedWorld> {
  const world = readWorld(target);
  const lock = readLock(target);
  const loaded = await buildWorld(inputOf(target, world, lock), options);
  const problems = new Problems();
  problems.add(loaded.warnings);
  if (lock) problems.add(checkLock(lock, makeLock(loaded, PRICE_TABLE_VERSION)));
  problems.stopOnError();
  return { ...loaded, warnings: problems.diagnostics, notes: silenceNotes(hubOf(world)) };
}

/**
 * Opens a world file, a bundled world by name, or a mod's folder or zip. A lock beside the world
 * is obeyed, and none is written. Throws InputError with every diagnostic.
 */
export async function openWorld(
  name: string | undefined,
  options: OpenOptions,
): Promise<OpenedWorld> {
  const target = findTarget(name, options.cwd);
  return target.kind === "mod" ? openMod(target, options) : openWorldFile(target, options);
}
