import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { ModManifest } from "../../../kernel/formats/documents.ts";
import type { Bundle } from "../bundle.ts";
import { diagnosticAt } from "../documents/parse.ts";
import { type BrokenOffer, isFromHub, type Offer, type Shelf } from "../mod/offer.ts";
import type { WorldInput } from "./choose-mods.ts";

/** A mod that cannot be read does not give its id, so its name stands in: `lib-1.2.zip`. */
export function mayBe({ id, location }: BrokenOffer, wanted: string): boolean {
  const name = location.slice(location.lastIndexOf("/") + 1).toLowerCase();
  return id === wanted || name.replaceAll("-", "_") === wanted || name.split(/\W/)[0] === wanted;
}

/** The shelf and the bundle as the resolver sees them: one offer for each version of each mod. */
export class Candidates {
  readonly #shelf: Shelf;
  readonly #versions = new Map<string, Map<string, Offer>>();
  readonly #blamed = new Set<BrokenOffer>();

  /** Of two copies of one version, the locked one is used, or else the first on the shelf. */
  constructor(shelf: Shelf, bundle: Bundle, lock: WorldInput["lock"]) {
    this.#shelf = shelf;
    const lockedSources = new Set(lock?.mods.map(({ source }) => source));
    for (const offer of [...shelf.offers, ...bundle.offers.values()]) {
      const { id, version } = offer.manifest.value;
      const versions = this.#versions.get(id) ?? new Map<string, Offer>();
      this.#versions.set(id, versions);
      if (!versions.has(version) || lockedSources.has(offer.files.location)) {
        versions.set(version, offer);
      }
    }
  }

  ids(): Iterable<string> {
    return this.#versions.keys();
  }

  releasesOf(id: string): ModManifest[] {
    return [...(this.#versions.get(id)?.values() ?? [])].map(({ manifest }) => manifest.value);
  }

  offerOf({ id, version }: ModManifest): Offer {
    return this.#versions.get(id)?.get(version) as Offer;
  }

  /** The errors of the unreadable mods that are the likely reason why `id` was not found. */
  blameBroken(id: string): Diagnostic[] {
    const broken = this.#shelf.broken.filter((offer) => mayBe(offer, id));
    for (const offer of broken) this.#blamed.add(offer);
    return broken.flatMap(({ diagnostics }) => diagnostics);
  }

  /** About what is on the shelf and was passed over: unreadable mods, and copies of chosen ones. */
  warnings(chosen: readonly Offer[]): Diagnostic[] {
    if (this.#shelf.holdsUnrelated) return [];
    const unreadable = this.#shelf.broken
      .filter((offer) => !this.#blamed.has(offer) && !isFromHub(offer.location))
      .map(({ location, diagnostics: [first] }): Diagnostic => {
        const message = `${location} is ignored, because it cannot be read: ${first.message}`;
        return { ...first, severity: "warning", message };
      });
    const loaded = new Set(chosen);
    const copies = this.#shelf.offers.flatMap((offer) => {
      const used = this.offerOf(offer.manifest.value);
      if (used === offer || !loaded.has(used)) return [];
      const { id, version } = offer.manifest.value;
      const message =
        `"${id}" ${version} is also in ${used.files.location}, which is the copy that loads. ` +
        "Remove one.";
      return diagnosticAt(offer.manifest, "/version", "second-copy", message, "warning");
    });
    return [...unreadable, ...copies];
  }
}
