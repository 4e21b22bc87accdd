// The packages that guests download.
import { bundledZip } from "../disk/installed-bundle.ts";
import type { InvitedPackage, Recipe } from "../net/invitation.ts";
import { loadRecipe, type Zips } from "../net/invited-world.ts";
import type { Offer } from "../packages/mod/offer.ts";
import { packMod } from "../packages/mod/pack.ts";
import { manifestHash } from "../packages/mod/read-package.ts";
import type { LoadedWorld } from "../packages/world/activate.ts";

export interface HostedPackages {
  recipe: Recipe;
  zips: Zips;
}

const packed = new WeakMap<LoadedWorld, HostedPackages>();

/** Only what the world loads. Throws InputError. */
export function packagesOf(loaded: LoadedWorld): HostedPackages {
  const known = packed.get(loaded);
  if (known) return known;
  const { world, bundle, mods, verdicts = [] } = loaded;
  const zips = new Map<string, Uint8Array>();
  const packages = mods.map((mod): InvitedPackage => {
    const { id } = mod.manifest.value;
    const isBundled = bundle.standsFor(mod);
    const { zip, hash } = isBundled
      ? { zip: bundledZip(id), hash: manifestHash((bundle.offers.get(id) as Offer).manifestBytes) }
      : packMod(mod);
    zips.set(hash, zip);
    return { id, hash, bytes: zip.length, isBundled };
  });
  const recipe = {
    // Its `$schema` names a file on the owner's machine.
    world: { ...world.value, $schema: undefined },
    publicKey: bundle.publicKey,
    verdicts: [...verdicts].filter(([hash]) => zips.has(hash)),
    packages,
  };
  packed.set(loaded, { recipe, zips });
  return { recipe, zips };
}

/** The world as guests will load it, which differs only where it had an official mod's source. */
export function asGuestsHaveIt(loaded: LoadedWorld): LoadedWorld {
  const { recipe, zips } = packagesOf(loaded);
  return loaded.mods.some((mod) => mod.officialSource) ? loadRecipe(recipe, zips) : loaded;
}
