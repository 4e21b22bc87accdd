// The official mods, and the names that only they may have.
import { type Diagnostic, fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import { CORE_MOD, isBuilderId } from "../../kernel/formats/names.ts";
import { diagnosticAt } from "./documents/parse.ts";
import type { Mod } from "./mod/mod.ts";
import { isSource, type Offer, openOffer } from "./mod/offer.ts";
import { readMod } from "./mod/read-mod.ts";
import { zipFiles } from "./zip/read-zip.ts";

/** How a lock and a message say that a mod came with Modyard. Its id follows. */
export const BUNDLE_LOCATION = "bundle/";

const ALWAYS_RESERVED = [CORE_MOD, "ncl"];
const REINSTALL = "Install Modyard again, or in a checkout run `npm run generate`.";

export class Bundle {
  /** The key under which a mod's signature must verify for the mod to be official. */
  readonly publicKey: string;
  readonly offers: ReadonlyMap<string, Offer>;
  /** `core` is versioned with the engine. */
  readonly engine: string;

  constructor(publicKey: string, offers: readonly Offer[]) {
    this.publicKey = publicKey;
    this.offers = new Map(offers.map((offer) => [offer.manifest.value.id, offer]));
    const core = this.offers.get(CORE_MOD);
    if (!core) throw damagedBundle("it has no core mod");
    this.engine = core.manifest.value.version;
  }

  /** `zips` holds each mod's package by its id. Each is verified when a world first loads it. */
  static fromZips(publicKey: string, zips: Iterable<[id: string, zip: Uint8Array]>): Bundle {
    const offers = [...zips].map(([id, zip]) => openOffer(zipFiles(BUNDLE_LOCATION + id, zip)));
    return new Bundle(publicKey, offers);
  }

  reserves(id: string): boolean {
    return ALWAYS_RESERVED.includes(id) || isBuilderId(id) || this.offers.has(id);
  }

  isOfficial({ signature }: Mod): boolean {
    return signature?.signer === this.publicKey;
  }

  /** An official mod's source has no signature for a browser to verify, so its packed copy plays. */
  standsFor({ officialSource, files, manifest }: Offer): boolean {
    return officialSource === true || files === this.offers.get(manifest.value.id)?.files;
  }

  /** Refuses a mod from outside the bundle that takes an official name without its signature. */
  checkName(offer: Offer): Diagnostic[] {
    const { id } = offer.manifest.value;
    if (isBuilderId(id)) {
      const message = `the id "${id}" is reserved for a person who builds in the forge. Give the mod another id.`;
      return [diagnosticAt(offer.manifest, "/id", "reserved-name", message)];
    }
    if (!this.reserves(id) || offer.officialSource) return [];
    if (!isSource(offer) && this.isOfficial(readMod(offer).mod)) return [];
    const message =
      `the id "${id}" is reserved for an official mod, and this one is not signed with the ` +
      "official key. Remove it or, if it is yours, give it another id.";
    return [diagnosticAt(offer.manifest, "/id", "reserved-name", message)];
  }

  checkSigned(mod: Mod): Diagnostic[] {
    const isBundled = this.offers.get(mod.manifest.value.id)?.files === mod.files;
    if (!isBundled || mod.officialSource || this.isOfficial(mod)) return [];
    const message = `this bundled mod is not signed with the official key. ${REINSTALL}`;
    return [fileError(mod.files.location, "damaged-bundle", message)];
  }
}

export function damagedBundle(cause: string): InputError {
  const message = `the official bundle is unusable: ${cause}. ${REINSTALL}`;
  return new InputError([fileError("bundle", "damaged-bundle", message)]);
}
