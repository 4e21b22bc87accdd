// The releases on a hub that a world could come to need, known by their manifests alone.

import { addTo } from "../../../kernel/collections/lists-by-key.ts";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { isModId } from "../../../kernel/formats/grammar.ts";
import { namespaceOf } from "../../../kernel/formats/names.ts";
import { isLocal } from "../../disk/home/hub-supply.ts";
import type { Pinned } from "../../disk/home/package-cache.ts";
import type { Approval, Approvals } from "../../packages/hub/approvals.ts";
import { type BrokenOffer, hubLocation, type Offer, stockShelf } from "../../packages/mod/offer.ts";
import type { WorldInput } from "../../packages/world/choose-mods.ts";
import { revokedSentence } from "../../packages/world/verdicts.ts";
import { parseRequest } from "../../packages/world/world-file.ts";
import type { HubClient } from "./hub-client.ts";

/** Each costs a request, and a hub could invent dependencies without end. */
const MAX_MODS_ASKED_ABOUT = 500;

export interface HubReleases {
  /** Stand-ins that hold only a manifest. */
  offers: Map<Offer, Pinned>;
  /** Why an id that the hub knows may have nothing to offer. */
  broken: BrokenOffer[];
  /** The ids that the hub has too, but that a mod beside the world takes. */
  shadowed: string[];
}

function itemsById({ items }: Approvals): Map<string, Approval[]> {
  const byId = new Map<string, Approval[]>();
  for (const item of items) {
    if (item.version !== undefined && isModId(item.id)) addTo(byId, item.id, item);
  }
  return byId;
}

/** The approved ones, and one that is `held` already even if it has been revoked. */
function eligible(items: Approval[], held: readonly Pinned[]): Pinned[] {
  const isHeld = ({ hash }: Approval): boolean => held.some((one) => one.hash === hash);
  return items
    .filter((item) => item.state === "approved" || (item.state === "revoked" && isHeld(item)))
    .map(({ id, version, hash, signer }) => ({
      id,
      version: version as string,
      hash,
      publisher: signer,
    }));
}

function whollyRevoked({ address }: HubClient, items: Approval[]): BrokenOffer[] {
  const last = items.findLast(({ state }) => state === "revoked");
  if (!last) return [];
  const message = `${revokedSentence(last, last.reason)} It has no approved version of that mod.`;
  const diagnostics = [fileError(address, "not-approved", message)];
  return [{ location: hubLocation(last.id), id: last.id, diagnostics }];
}

async function addReleases(
  found: HubReleases,
  hub: HubClient,
  wanted: readonly Pinned[],
): Promise<Offer[]> {
  const manifests = await hub.manifestsOf(wanted[0].id);
  return wanted.flatMap((pinned) => {
    const { id, version, hash } = pinned;
    const files = manifests.get(hash);
    const { offers, broken } = stockShelf(files ? [[files.location, () => files]] : []);
    // One that was made for a newer Modyard must not hide the older ones.
    found.broken.push(...broken.map((one) => ({ ...one, id })));
    if (broken.length > 0) return [];
    const said = offers.at(0)?.manifest.value;
    if (said?.id !== id || said.version !== version) {
      const message = `the hub's versions of "${id}" do not agree with its signed list, which has ${version}. Try again, or tell its operator.`;
      throw new InputError([fileError(hub.address, "bad-answer", message)]);
    }
    found.offers.set(offers[0], pinned);
    return offers;
  });
}

/** Follows dependencies out from the world's list, through local mods too. */
export async function findReleases(
  hub: HubClient,
  approvals: Approvals,
  local: WorldInput,
  held: readonly Pinned[],
): Promise<HubReleases> {
  const { mods, base } = local.world.value;
  const byId = itemsById(approvals);
  const found: HubReleases = { offers: new Map(), broken: [], shadowed: [] };
  const ids = new Set([...mods.map((entry) => parseRequest(entry).id), namespaceOf(base)]);
  let asked = 0;
  for (const id of ids) {
    const items = byId.get(id) ?? [];
    const wanted = eligible(items, held);
    let offers: Offer[] = [];
    if (isLocal(id, local)) {
      offers = local.shelf.offers.filter(({ manifest }) => manifest.value.id === id);
      if (wanted.length > 0 && offers.length > 0) found.shadowed.push(id);
    } else if (wanted.length === 0) {
      found.broken.push(...whollyRevoked(hub, items));
    } else if (++asked > MAX_MODS_ASKED_ABOUT) {
      const message = `these mods' dependencies lead to more than ${MAX_MODS_ASKED_ABOUT} others on the hub, which is the limit. Do without some.`;
      throw new InputError([fileError(hub.address, "too-many-mods", message)]);
    } else {
      offers = await addReleases(found, hub, wanted);
    }
    for (const { manifest } of offers) {
      for (const other of Object.keys(manifest.value.depends ?? {})) ids.add(other);
    }
  }
  return found;
}
