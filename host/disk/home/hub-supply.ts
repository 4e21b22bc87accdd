// What a world's hub adds to the mods beside it. Nothing here makes a request.
import type { Lockfile } from "../../../kernel/formats/documents.ts";
import { diagnosticAt, type ParsedFile } from "../../packages/documents/parse.ts";
import type { Approvals } from "../../packages/hub/approvals.ts";
import { type BrokenOffer, isFromHub, type Offer } from "../../packages/mod/offer.ts";
import { Problems } from "../../packages/problems.ts";
import { mayBe } from "../../packages/world/candidates.ts";
import type { WorldInput } from "../../packages/world/choose-mods.ts";
import type { HubVerdict, Verdicts } from "../../packages/world/verdicts.ts";
import type { Target } from "../find-target.ts";
import { hubOf } from "./hub-address.ts";
import { keptApprovals } from "./known-hubs.ts";
import { type Pinned, readCached } from "./package-cache.ts";
import { readNotes } from "./world-notes.ts";

export interface HubSupply {
  offers: Offer[];
  broken: BrokenOffer[];
  verdicts?: Verdicts;
}

/** Such an id is never taken from a hub, even if the mod that has it is unfit or unreadable. */
export function isLocal(id: string, { shelf, bundle }: WorldInput): boolean {
  return (
    bundle.reserves(id) ||
    shelf.offers.some(({ manifest }) => manifest.value.id === id) ||
    shelf.broken.some((broken) => mayBe(broken, id))
  );
}

/** What the lock has from the hub, less whatever a local mod has since taken the place of. */
export function lockedFromHub(lock: Lockfile | undefined, local: WorldInput): Pinned[] {
  return (lock?.mods ?? [])
    .filter(({ id, source }) => isFromHub(source) && !isLocal(id, local))
    .map(({ id, version, hash, publisher }) => ({ id, version, hash, publisher }));
}

export function verdictsIn({ items }: Approvals, kept: readonly string[]): Verdicts {
  const verdicts = new Map<string, HubVerdict>();
  for (const { hash, state, reason } of items) {
    if (state === "revoked") verdicts.set(hash, { state, reason, isKept: kept.includes(hash) });
    else if (state === "approved" && !verdicts.has(hash)) verdicts.set(hash, { state });
  }
  return verdicts;
}

/** From the cache. A package that it cannot give is an error only if the world needs that one. */
export function cachedSupply(
  target: Target,
  local: WorldInput,
  lock: ParsedFile<Lockfile> | undefined,
): HubSupply {
  const address = hubOf(local.world);
  const supply: HubSupply = { offers: [], broken: [] };
  if (address === undefined) return supply;
  const approvals = keptApprovals(address);
  supply.verdicts = approvals && verdictsIn(approvals, readNotes(target).kept);
  if (!lock) return supply;

  for (const pinned of lockedFromHub(lock.value, local)) {
    const { id, version } = pinned;
    const problems = new Problems();
    const cached = problems.attempt(() => readCached(pinned));
    if (cached) {
      supply.offers.push(cached.mod);
      continue;
    }
    const index = lock.value.mods.findIndex((mod) => mod.id === id);
    const message =
      `"${id}" ${version} is not on this machine. ` +
      `Run \`modyard fetch\` on the world to get it from ${address}.`;
    const [problem = diagnosticAt(lock, `/mods/${index}`, "not-fetched", message)] =
      problems.diagnostics;
    supply.broken.push({ location: lock.value.mods[index].source, id, diagnostics: [problem] });
  }
  return supply;
}

export function supplied(local: WorldInput, { offers, broken, verdicts }: HubSupply): WorldInput {
  const { shelf, world } = local;
  const advice =
    world.value.hub &&
    "Add its folder or zip there, or run `modyard update` to ask the hub for it.";
  return {
    ...local,
    verdicts,
    shelf: {
      advice,
      ...shelf,
      offers: [...shelf.offers, ...offers],
      broken: [...shelf.broken, ...broken],
    },
  };
}
