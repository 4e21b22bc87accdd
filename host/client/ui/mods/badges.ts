import { ratingPhrases } from "../../../packages/world/rating-words.ts";
import type { Listing } from "../../protocol.ts";
import { el } from "../dom.ts";

export function signatureBadge({ official, signer, verdict }: Listing): HTMLElement {
  if (official) return el("span", "badge official", "Official");
  if (verdict?.state === "revoked") return el("span", "badge error", "Revoked");
  if (verdict) return el("span", "badge approved", "Approved");
  return signer ? el("span", "badge signed", "Signed") : el("span", "badge", "Unsigned");
}

/** One for each descriptor above "none". */
export function ratingBadges(rating: Partial<Record<string, number>>): HTMLElement[] {
  return ratingPhrases(rating).map(({ level, phrase }) =>
    el("span", `badge level-${level}`, phrase),
  );
}
