// From a server's packages to the world that it runs. Nothing that the server says is trusted.
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import type { Lockfile } from "../../kernel/formats/documents.ts";
import { Bundle } from "../packages/bundle.ts";
import { jsonBytes } from "../packages/files/text.ts";
import { hashBytes, hashRecord } from "../packages/hash.ts";
import { compareLocks } from "../packages/lock/compare-locks.ts";
import { makeLock } from "../packages/lock/make-lock.ts";
import { isSource, type Offer, openOffer, stockShelf } from "../packages/mod/offer.ts";
import { manifestHash } from "../packages/mod/read-package.ts";
import { Problems } from "../packages/problems.ts";
import { activate, type LoadedWorld } from "../packages/world/activate.ts";
import { planWorld } from "../packages/world/plan-world.ts";
import { readDocument } from "../packages/world/world-file.ts";
import { zipFiles } from "../packages/zip/read-zip.ts";
import { checkCode } from "../runtime/check-code.ts";
import { PRICE_TABLE_VERSION } from "../sandbox/prices.ts";
import type { Invitation, InvitedPackage, Recipe } from "./invitation.ts";

/** By package hash. */
export type Zips = ReadonlyMap<string, Uint8Array>;

const NO_BYTES = new Uint8Array();
const locks = new WeakMap<LoadedWorld, Lockfile>();

/** The lock without what a guest cannot know: where each mod was found, and files that no world reads. */
export function sharedLockOf(loaded: LoadedWorld): Lockfile {
  const known = locks.get(loaded);
  if (known) return known;
  const { world, mods, ...rest } = makeLock(loaded, PRICE_TABLE_VERSION);
  const unread = hashBytes(NO_BYTES);
  const lock = {
    ...rest,
    world: { ...world, build: unread, registry: unread },
    mods: mods.map(({ publisher, ...mod }) => ({ ...mod, source: mod.id })),
  };
  locks.set(loaded, lock);
  return lock;
}

/** The same on the server and in every guest that has its mods. */
export function lockHashOf(loaded: LoadedWorld): string {
  return hashRecord(sharedLockOf(loaded));
}

/** Its manifest pins each of its other files, which loading then checks. Throws `InputError`. */
function openPackage({ id, hash }: InvitedPackage, zip: Uint8Array = NO_BYTES): Offer {
  const offer = openOffer(zipFiles(id, zip));
  if (!isSource(offer) && manifestHash(offer.manifestBytes) === hash) return offer;
  const message = `this is not the package that the world's lock names (${hash}).`;
  throw new InputError([fileError(id, "wrong-hash", message)]);
}

/** No mod's code has run. Throws `InputError`. */
export function loadRecipe(recipe: Recipe, zips: Zips): LoadedWorld {
  const { world, publicKey, verdicts, packages } = recipe;
  const offersOf = (isBundled: boolean): Offer[] =>
    packages
      .filter((one) => one.isBundled === isBundled)
      .map((one) => openPackage(one, zips.get(one.hash)));
  const plan = planWorld({
    world: readDocument("world.json", jsonBytes(world), "world"),
    shelf: { ...stockShelf([]), offers: offersOf(false), where: "on the server" },
    bundle: new Bundle(publicKey, offersOf(true)),
    verdicts: new Map(verdicts),
    readBeside: () => NO_BYTES,
  });
  const loaded = activate(plan);
  const problems = new Problems();
  problems.add([...loaded.warnings, ...checkCode(loaded.modSet)]);
  problems.stopOnError();
  return { ...loaded, warnings: problems.diagnostics };
}

/** The world of an invitation, if its packages are what its lock says. Throws `InputError`. */
export function openInvited(invitation: Invitation, zips: Zips): LoadedWorld {
  const loaded = loadRecipe(invitation, zips);
  const changes = compareLocks(invitation.lock, sharedLockOf(loaded));
  if (changes.length === 0) return loaded;
  const found = changes.map(({ text }) => text).join("; ");
  const message = `the server's packages do not make the world that it invited you to: ${found}.`;
  throw new InputError([fileError(invitation.name, "stale-lock", message)]);
}
