// The mods that a player may choose from, and the world that a choice of them makes.
import type { WorldDocument } from "../../../kernel/formats/documents.ts";
import { CORE_MOD, namespaceOf } from "../../../kernel/formats/names.ts";
import { Bundle } from "../../packages/bundle.ts";
import { own } from "../../packages/documents/pointer.ts";
import { jsonBytes } from "../../packages/files/text.ts";
import { type Offer, openOffer, stockShelf } from "../../packages/mod/offer.ts";
import { readMod } from "../../packages/mod/read-mod.ts";
import { manifestHash } from "../../packages/mod/read-package.ts";
import { Problems } from "../../packages/problems.ts";
import { activate, type LoadedWorld } from "../../packages/world/activate.ts";
import { chooseMods, type WorldInput } from "../../packages/world/choose-mods.ts";
import { describeWorld } from "../../packages/world/describe-world.ts";
import { planWorld } from "../../packages/world/plan-world.ts";
import { type Verdicts, verdictOn } from "../../packages/world/verdicts.ts";
import { parseRequest, readDocument } from "../../packages/world/world-file.ts";
import { zipFiles } from "../../packages/zip/read-zip.ts";
import { checkCode } from "../../runtime/check-code.ts";
import { listingOf } from "../listing.ts";
import type { Offering } from "../offering.ts";
import type { Choice, Listing, ModChoice, Review } from "../protocol.ts";
import type { Download } from "./download.ts";

function byId(offers: Offer[]): Map<string, Offer> {
  return new Map(offers.map((offer) => [offer.manifest.value.id, offer]));
}

export class Library {
  /** Under `modyard dev`, the build that it holds. */
  build: Offering["build"];
  /** Those that the player has brought, by mod id. */
  readonly addedZips: Map<string, { name: string; bytes: Uint8Array }>;
  readonly #world: WorldDocument;
  readonly bundle: Bundle;
  readonly #served: Map<string, Offer>;
  readonly #added: Map<string, Offer>;
  readonly #installed: Set<string>;
  readonly #verdicts: Verdicts;
  readonly #listings = new WeakMap<Offer, Listing>();

  /** It keeps the bundle, and the player's own zips, of an `earlier` one. */
  constructor({ offering, zips }: Download, earlier?: Library) {
    const bundled = [...zips].filter(([{ isBundled }]) => isBundled);
    const others = [...zips].filter(([{ isBundled }]) => !isBundled);
    this.#world = offering.world;
    this.build = offering.build;
    this.#added = earlier ? earlier.#added : new Map();
    this.addedZips = earlier?.addedZips ?? new Map();
    this.#installed = new Set(others.flatMap(([{ id, isInstalled }]) => (isInstalled ? id : [])));
    this.#verdicts = new Map(offering.verdicts);
    this.bundle = earlier
      ? earlier.bundle
      : Bundle.fromZips(
          offering.publicKey,
          bundled.map(([{ id }, zip]) => [id, zip]),
        );
    this.#served = byId(others.map(([{ id }, zip]) => openOffer(zipFiles(id, zip))));
  }

  /** What the world's file asks for. */
  firstChoice(): Choice {
    const { mods, grants, settings } = this.#world;
    const listed = new Set(mods.map((entry) => parseRequest(entry).id));
    const choiceFor = (id: string): ModChoice => ({
      isOn: listed.has(id),
      grants: own(grants, id) ?? [],
      settings: new Map(Object.entries(own(settings, id) ?? {})),
    });
    return new Map([...this.#offers().keys()].map((id) => [id, choiceFor(id)]));
  }

  /** Verifies a zip, and gives its mod's id. Throws InputError, and then nothing has changed. */
  add(name: string, zip: Uint8Array): string {
    const offer = openOffer(zipFiles(name, zip));
    const problems = new Problems();
    problems.add([...this.bundle.checkName(offer), ...readMod(offer).diagnostics]);
    problems.stopOnError();
    this.#added.set(offer.manifest.value.id, offer);
    this.addedZips.set(offer.manifest.value.id, { name, bytes: zip });
    return offer.manifest.value.id;
  }

  remove(id: string): void {
    this.#added.delete(id);
    this.addedZips.delete(id);
  }

  /** Throws InputError with every diagnostic. No mod's code has run. */
  load(choice: Choice): LoadedWorld {
    const { limits } = this.#world;
    const offers = this.#offers();
    const mods = [...offers]
      .filter(([id]) => choice.get(id)?.isOn || this.#isRequired(id))
      .map(([id, { manifest }]) => `${id}@${manifest.value.version}`);
    const bare = { ...this.#world, mods };
    const loading = chooseMods(this.#inputFor(bare)).map(({ manifest }) => manifest.value);
    const table = <T>(pick: (manifest: (typeof loading)[number]) => T | undefined) => {
      const entries = loading.map((manifest) => [manifest.id, pick(manifest)]);
      return Object.fromEntries(entries) as Record<string, T>;
    };

    const world: WorldDocument = {
      ...bare,
      gamemode: loading.find(({ id, role }) => id === bare.gamemode && role === "gamemode")?.id,
      limits: table(({ id }) => own(limits, id)),
      grants: table(({ id }) => choice.get(id)?.grants),
      // A dropped-in release may lack a setting that was chosen for another.
      settings: table(({ id, settings }) => {
        const chosen = [...(choice.get(id)?.settings ?? [])];
        return Object.fromEntries(chosen.filter(([name]) => own(settings, name)));
      }),
    };
    const loaded = activate(planWorld(this.#inputFor(world)));
    const problems = new Problems();
    problems.add([...loaded.warnings, ...checkCode(loaded.modSet)]);
    problems.stopOnError();
    return { ...loaded, warnings: problems.diagnostics };
  }

  review(choice: Choice): Review {
    const listings = [...this.#offers().values()].map((offer) => this.#listingOf(offer));
    const problems = new Problems();
    const loaded = problems.attempt(() => this.load(choice));
    if (!loaded) return { listings, diagnostics: problems.diagnostics };
    const { rating, preset, mods, conflicts } = describeWorld(loaded);
    return { listings, diagnostics: loaded.warnings, world: { rating, preset, mods, conflicts } };
  }

  /** One release of each mod. */
  #offers(): Map<string, Offer> {
    return new Map([...this.bundle.offers, ...this.#served, ...this.#added]);
  }

  #isRequired(id: string): boolean {
    return id === CORE_MOD || id === namespaceOf(this.#world.base);
  }

  #inputFor(world: WorldDocument): WorldInput {
    const offers = [...new Map([...this.#served, ...this.#added]).values()];
    return {
      world: readDocument("world.json", jsonBytes(world), "world"),
      shelf: { ...stockShelf([]), offers, where: "on the mods screen" },
      bundle: this.bundle,
      verdicts: this.#verdicts,
      // Only a lock reads a world's `build` and `registry`, and the server has held it to its lock.
      readBeside: () => new Uint8Array(),
    };
  }

  #listingOf(offer: Offer): Listing {
    const known = this.#listings.get(offer);
    if (known) return known;
    const { id } = offer.manifest.value;
    const { mod } = readMod(offer);
    const isAdded = this.#added.get(id) === offer;
    const verdict = verdictOn(offer, this.#verdicts);
    const listing = listingOf(offer, {
      official: this.bundle.isOfficial(mod),
      signer: mod.signature?.signer,
      isRequired: this.#isRequired(id),
      addedAs: isAdded ? offer.files.location : undefined,
      isInstalled: !isAdded && this.#installed.has(id),
      verdict,
      hash: verdict && manifestHash(offer.manifestBytes),
    });
    this.#listings.set(offer, listing);
    return listing;
  }
}
