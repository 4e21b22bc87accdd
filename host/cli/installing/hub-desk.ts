// Does the hub's business for the game's page, and adds what the player installs to the stock.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { type DeskCalls, DONE, type Done, type InstallStep } from "../../client/hub/protocol.ts";
import { listingOf } from "../../client/listing.ts";
import { packagePath } from "../../client/offering.ts";
import type { Target } from "../../disk/find-target.ts";
import { isLocal } from "../../disk/home/hub-supply.ts";
import { addToCache, type HubPackage } from "../../disk/home/package-cache.ts";
import { changeNotes, keepRevoked, readNotes } from "../../disk/home/world-notes.ts";
import { installedBundle } from "../../disk/installed-bundle.ts";
import { stockShelf } from "../../packages/mod/offer.ts";
import type { WorldInput } from "../../packages/world/choose-mods.ts";
import { FLAT_WORLD, madeWorld } from "../../packages/world/flat-world.ts";
import { zipFiles } from "../../packages/zip/read-zip.ts";
import type { Stock } from "../playing/stock.ts";
import { HubClient } from "./hub-client.ts";
import { withInstalled } from "./installed-stock.ts";
import type { NamedHub } from "./named-hub.ts";
import { resolveOnHub } from "./resolve-on-hub.ts";

const APPROVED = { state: "approved" } as const;

function refusal(code: string, message: string): InputError {
  return new InputError([fileError("", code, message)]);
}

/** Every call throws InputError. */
export class HubDesk implements DeskCalls {
  /** The world's own mods, and those that are installed. */
  stock: Stock;
  readonly #target: Target;
  readonly #own: Stock;
  readonly #hub: NamedHub | undefined;
  #planned: HubPackage[] = [];

  constructor(target: Target, own: Stock, hub: NamedHub | undefined) {
    this.#target = target;
    this.#own = own;
    this.#hub = hub;
    this.stock = withInstalled(own, readNotes(target), hub);
  }

  async refresh(): ReturnType<DeskCalls["refresh"]> {
    const { hub, rotations } = await this.#client().approvals();
    this.#restock();
    return { key: rotations.at(-1)?.to ?? hub };
  }

  async search({
    query,
    after,
  }: Parameters<DeskCalls["search"]>[0]): ReturnType<DeskCalls["search"]> {
    const { offers, next } = await this.#client().search(query, after);
    return { found: offers.map((offer) => listingOf(offer, { verdict: APPROVED })), next };
  }

  async plan({ id }: { id: string }): ReturnType<DeskCalls["plan"]> {
    const { installed, kept } = readNotes(this.#target);
    const held = installed.filter((one) => one.id !== id);
    const local = this.#worldOf(id);
    if (isLocal(id, local)) {
      throw refusal(
        "local-mod",
        `This world has its own "${id}", and the hub's never replaces it.`,
      );
    }
    const lock = { mods: held.map((one) => ({ ...one, source: "" })) };
    const { packages, verdicts } = await resolveOnHub(
      this.#client(),
      { ...local, lock },
      { held, kept },
    );
    const isInstalled = ({ pinned }: HubPackage): boolean =>
      held.some(({ hash }) => hash === pinned.hash);
    // The mod that was asked for comes first.
    this.#planned = packages
      .filter((one) => one.isNew || !isInstalled(one))
      .sort((a, b) => Number(b.pinned.id === id) - Number(a.pinned.id === id));
    const steps = this.#planned.map(({ mod, pinned: { id, hash, publisher } }): InstallStep => {
      const listing = listingOf(mod, { signer: publisher, verdict: verdicts.get(hash) });
      return { listing, hash, replaces: installed.find((one) => one.id === id) };
    });
    return { steps };
  }

  async install({ hashes }: { hashes: string[] }): Promise<Done> {
    const planned = this.#planned;
    if (planned.length === 0 || hashes.join() !== planned.map(({ pinned }) => pinned.hash).join()) {
      throw refusal(
        "not-planned",
        "Another installation has been begun since. Press Install again.",
      );
    }
    const { address } = this.#client();
    const added = planned.map(({ pinned }) => ({ ...pinned, hub: address }));
    addToCache(planned);
    changeNotes(this.#target, ({ installed }) => ({
      installed: [...installed.filter(({ id }) => !added.some((one) => one.id === id)), ...added],
    }));
    this.#planned = [];
    return this.#restock();
  }

  async uninstall({ id }: { id: string }): Promise<Done> {
    changeNotes(this.#target, ({ installed }) => ({
      installed: installed.filter((one) => one.id !== id),
    }));
    return this.#restock();
  }

  async keep({ hash }: { hash: string }): Promise<Done> {
    const verdict = new Map(this.stock.offering.verdicts).get(hash);
    if (verdict?.state !== "revoked") throw refusal("not-revoked", "That package is not revoked.");
    keepRevoked(this.#target, hash);
    return this.#restock();
  }

  #client(): HubClient {
    if (!this.#hub) throw refusal("no-hub", "No hub is named. Start the game with --hub.");
    return new HubClient(this.#hub.address);
  }

  #restock(): Done {
    this.stock = withInstalled(this.#own, readNotes(this.#target), this.#hub);
    return DONE;
  }

  /** A world that lists one mod, with this world's own mods at hand for it to depend on. */
  #worldOf(id: string): WorldInput {
    const { offering, zips } = this.#own;
    const served = offering.packages.filter(({ isBundled }) => !isBundled);
    const shelf = stockShelf(
      served.map((one) => [
        one.id,
        () => zipFiles(one.id, zips.get(packagePath(one)) as Uint8Array),
      ]),
    );
    return {
      world: madeWorld({ ...FLAT_WORLD, mods: [id], curated: offering.world.curated }),
      shelf: { ...shelf, where: "in this world" },
      bundle: installedBundle(),
    };
  }
}
