import type { Offer } from "../packages/mod/offer.ts";
import { permissionsAsked } from "../packages/world/grants.ts";
import type { Listing } from "./protocol.ts";

/** What a manifest says. `standing` is what is known of the mod from elsewhere. */
export function listingOf(offer: Offer, standing: Partial<Listing>): Listing {
  const { content, ...manifest } = offer.manifest.value;
  const permissions = permissionsAsked(manifest);
  return {
    id: manifest.id,
    manifest,
    permissions,
    official: false,
    isRequired: false,
    ...standing,
  };
}
