// What a player reads of a hub's mod: first in passing, and then before accepting it.

import { counted } from "../../../kernel/formats/figures.ts";
import type { Choice, Listing, ModChoice } from "../protocol.ts";
import { button, type Child, el, quoted } from "../ui/dom.ts";
import { ratingBadges } from "../ui/mods/badges.ts";
import {
  introduction,
  permissionList,
  ratingSection,
  relations,
  section,
} from "../ui/mods/mod-facts.ts";
import type { InstallStep } from "./protocol.ts";

/** What pressing a mod's button would do, or else why there is none. */
export function standingOf(
  found: Listing,
  atHand: Listing | undefined,
): { action?: string; note?: string } {
  if (!atHand) return { action: "Install" };
  const { version } = atHand.manifest;
  if (!atHand.isInstalled) return { note: `you have your own, ${version}` };
  if (version === found.manifest.version) return { note: "installed" };
  return { action: "Update", note: `you have ${version}` };
}

function pageLink(address: string, { id }: Listing): HTMLElement {
  const link = el("a", "", "Its versions and its audit, on the hub's site");
  return Object.assign(link, {
    href: `${address}/mods/${id}`,
    target: "_blank",
    rel: "noreferrer",
  });
}

export function hubDetails(
  address: string,
  found: Listing,
  atHand: Listing | undefined,
  install: () => void,
): Child[] {
  const { action } = standingOf(found, atHand);
  const isShadowed = atHand && !atHand.isInstalled;
  return [
    ...introduction(found, action && button("primary", install, `${action}…`)),
    isShadowed &&
      el(
        "p",
        "notice",
        "You have a mod with this id already, and the hub's never takes its place.",
      ),
    section("What it may do", permissionList(found)),
    section("Other mods", relations(found)),
    ratingSection(found),
    section("More", [el("p", "", pageLink(address, found))]),
  ];
}

function stepSection({ listing, replaces }: InstallStep, choice: ModChoice): Child {
  const { id, version, title, descriptors = {} } = listing.manifest;
  const isOtherPublisher = replaces && replaces.publisher !== listing.signer;
  return el(
    "section",
    "install-step",
    el(
      "p",
      "byline",
      el("b", "", quoted(title)),
      el("code", "", `${id} ${version}`),
      ...ratingBadges(descriptors),
    ),
    replaces && el("p", "muted", `It takes the place of ${replaces.version}.`),
    isOtherPublisher && el("p", "notice", `It now has another publisher, ${listing.signer}.`),
    ...permissionList(listing, { choice, changed: () => {} }),
  );
}

/** `accept` gets the first step's mod switched on, and whatever the player has allowed to each. */
export function consentForm(
  steps: InstallStep[],
  on: { accept(choice: Choice): void; cancel(): void },
): Child[] {
  const choice: Choice = new Map();
  const sections = steps.map((step, index) => {
    const one: ModChoice = { isOn: index === 0, grants: [], settings: new Map() };
    choice.set(step.listing.id, one);
    return stepSection(step, one);
  });
  const others = steps.length - 1;
  const accept = button("primary", () => on.accept(choice), "Accept and install");
  return [
    el("h2", "", "Before you install"),
    el(
      "p",
      "muted",
      others > 0 && `It needs ${counted(others, "other mod")}. `,
      "Each has been checked against the hub's signed list, and this is all that it may do.",
    ),
    ...sections,
    el("p", "install-buttons", button("quiet", on.cancel, "Cancel"), accept),
  ];
}
