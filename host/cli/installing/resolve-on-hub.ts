// Chooses a world's mods with a hub's releases among them, and gets those that are chosen.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { supplied, verdictsIn } from "../../disk/home/hub-supply.ts";
import type { HubPackage, Pinned } from "../../disk/home/package-cache.ts";
import { megabytes } from "../../packages/files/limits.ts";
import type { Offer } from "../../packages/mod/offer.ts";
import { Problems } from "../../packages/problems.ts";
import { chooseMods, type WorldInput } from "../../packages/world/choose-mods.ts";
import type { Verdicts } from "../../packages/world/verdicts.ts";
import type { HubClient } from "./hub-client.ts";
import { findReleases, type HubReleases } from "./hub-releases.ts";

/** They are all held in memory until they have been checked together. */
const MAX_TOTAL_BYTES = 1024 * 1024 * 1024;

export interface HubChoice {
  /** Those that the world would load from the hub, in load order. */
  packages: (HubPackage & { isNew: boolean })[];
  verdicts: Verdicts;
  shadowed: string[];
}

/** Throws InputError. */
export async function obtainAll(
  hub: HubClient,
  wanted: readonly Pinned[],
): Promise<HubChoice["packages"]> {
  const packages: HubChoice["packages"] = [];
  for (const pinned of wanted) {
    packages.push(await hub.obtain(pinned));
    if (packages.reduce((total, { zip }) => total + zip.length, 0) <= MAX_TOTAL_BYTES) continue;
    const message = `these mods come to more than ${megabytes(MAX_TOTAL_BYTES)}, which is the limit for one world. Do without some.`;
    throw new InputError([fileError(hub.address, "too-large", message)]);
  }
  return packages;
}

/** `unwanted` releases are used only where nothing else fits. */
function choose(local: WorldInput, found: HubReleases, unwanted: Offer[]): Pinned[] {
  const among = (offers: Offer[]): Offer[] =>
    chooseMods(supplied(local, { offers, broken: found.broken }));
  let offers = [...found.offers.keys()];
  for (const one of unwanted) {
    const without = offers.filter((offer) => offer !== one);
    if (new Problems().attempt(() => among(without))) offers = without;
  }
  return among(offers).flatMap((offer) => found.offers.get(offer) ?? []);
}

/**
 * `local` has nothing from a hub; the versions of its `lock` are kept where they fit. `held` is what
 * the world has from the hub already, and `kept` the revoked packages that its owner wants. Throws
 * InputError.
 */
export async function resolveOnHub(
  hub: HubClient,
  local: WorldInput,
  { held, kept }: { held: readonly Pinned[]; kept: readonly string[] },
): Promise<HubChoice> {
  const approvals = await hub.approvals();
  const verdicts = verdictsIn(approvals, kept);
  const found = await findReleases(hub, approvals, local, held);

  const { curated } = local.world.value;
  const unwanted = [...found.offers].flatMap(([offer, { hash }]) => {
    const verdict = verdicts.get(hash);
    const staysLocked = verdict?.isKept || local.lock !== undefined;
    return verdict?.state === "revoked" && (curated || !staysLocked) ? offer : [];
  });
  const shelf = {
    ...local.shelf,
    where: `${local.shelf.where}, and the hub at ${hub.address} has approved none`,
    advice: "Check the id. A mod that has just been published waits for a moderator.",
  };
  const packages = await obtainAll(hub, choose({ ...local, shelf }, found, unwanted));
  return { packages, verdicts, shadowed: found.shadowed };
}
