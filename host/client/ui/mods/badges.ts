import type { Listing } from "../../protocol.ts";
import { el } from "../dom.ts";

const LEVELS = ["none", "mild", "moderate", "strong"];

export function signatureBadge({ official, signer }: Listing): HTMLElement {
  if (official) return el("span", "badge official", "Official");
  return signer ? el("span", "badge signed", "Signed") : el("span", "badge", "Unsigned");
}

/** One for each descriptor above "none". */
export function ratingBadges(rating: Partial<Record<string, number>>): HTMLElement[] {
  return Object.entries(rating).flatMap(([descriptor, level = 0]) =>
    level > 0 ? el("span", `badge level-${level}`, `${LEVELS[level]} ${descriptor}`) : [],
  );
}
