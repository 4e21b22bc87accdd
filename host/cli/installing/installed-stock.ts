// A world's stock, with the mods that the player has installed from the game. It makes no request.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import { type OfferedPackage, packagePath } from "../../client/offering.ts";
import { verdictsIn } from "../../disk/home/hub-supply.ts";
import { keptApprovals, knownHub } from "../../disk/home/known-hubs.ts";
import { readCached } from "../../disk/home/package-cache.ts";
import type { WorldNotes } from "../../disk/home/world-notes.ts";
import { hubLocation } from "../../packages/mod/offer.ts";
import { fileWarning, Problems } from "../../packages/problems.ts";
import type { HubVerdict } from "../../packages/world/verdicts.ts";
import type { Stock } from "../playing/stock.ts";
import type { NamedHub } from "./named-hub.ts";

/** Only the game's hub may approve, but the hub that a mod came from may still revoke it. */
function verdictsFor(
  { installed, kept }: WorldNotes,
  hub: NamedHub | undefined,
  warnings: Diagnostic[],
): [string, HubVerdict][] {
  const addresses = new Set([...(hub ? [hub.address] : []), ...installed.map((one) => one.hub)]);
  return [...addresses].flatMap((address) => {
    const approvals = new Problems().attempt(() => keptApprovals(address) ?? null);
    if (approvals === undefined) {
      const message =
        "this machine's copy of its approvals is damaged, so revoked mods may go unnoticed. Open the hub on the mods screen to get it again.";
      warnings.push(fileWarning(address, "damaged-cache", message));
    }
    const verdicts = approvals ? [...verdictsIn(approvals, kept)] : [];
    return verdicts.filter(([, { state }]) => address === hub?.address || state === "revoked");
  });
}

/** The world's own mod always wins over an installed one with its id. */
export function withInstalled(own: Stock, notes: WorldNotes, hub: NamedHub | undefined): Stock {
  const packages = [...own.offering.packages];
  const zips = new Map(own.zips);
  const warnings = [...own.warnings];
  for (const pinned of notes.installed) {
    const { id } = pinned;
    if (packages.some((one) => one.id === id)) continue;
    const zip = new Problems().attempt(() => readCached(pinned))?.zip;
    if (zip) {
      const offered: OfferedPackage = {
        id,
        bytes: zip.length,
        isBundled: false,
        isInstalled: true,
      };
      packages.push(offered);
      zips.set(packagePath(offered), zip);
    } else {
      const message = `"${id}" was installed, but this machine's copy is missing or damaged. Install it again from the mods screen.`;
      warnings.push(fileWarning(hubLocation(id), "damaged-cache", message));
    }
  }
  const verdicts = verdictsFor(notes, hub, warnings);
  const isPinned = hub && new Problems().attempt(() => knownHub(hub.address)) !== undefined;
  const offeredHub = hub && { address: hub.address, isKnown: hub.isUsersOwn || isPinned === true };
  return {
    ...own,
    zips,
    warnings,
    offering: { ...own.offering, packages, verdicts, hub: offeredHub },
  };
}
