// The parts of a mod's description that are the same whether it is at hand or on a hub.
import type { Listing, ModChoice } from "../../protocol.ts";
import { type Child, el, quoted, toggle } from "../dom.ts";
import { compact } from "../figures.ts";
import { ratingBadges, signatureBadge } from "./badges.ts";

/** The choice is edited in place. */
interface Granting {
  choice: ModChoice;
  changed(): void;
}

export function section(title: string, children: Child[]): Child {
  return children.length > 0 && el("section", "", el("h3", "", title), ...children);
}

export function introduction(listing: Listing, action: Child): Child[] {
  const { id, version, title, description, authors, license } = listing.manifest;
  return [
    el("header", "", el("h2", "", quoted(title)), action),
    el(
      "p",
      "byline",
      signatureBadge(listing),
      el("code", "", `${id} ${version}`),
      quoted(authors.join(", ")),
      quoted(license),
    ),
    description && el("p", "description", quoted(description)),
  ];
}

function grantSwitch(name: string, sentence: string, { choice, changed }: Granting): Child {
  return toggle(`Allow: ${sentence}`, choice.grants.includes(name), (isOn) => {
    choice.grants = [...choice.grants.filter((other) => other !== name), ...(isOn ? [name] : [])];
    changed();
  });
}

/** With `granting`, each permission that needs a grant has a switch. */
export function permissionList({ permissions, manifest }: Listing, granting?: Granting): Child[] {
  const { wasm, touches = [] } = manifest;
  const items = permissions.map(({ name, sentence, needsGrant }) => {
    if (!needsGrant) return el("li", "", sentence);
    const badge = el("span", "badge level-2", granting ? "Allow?" : "If you allow it");
    const allow = granting && grantSwitch(name, sentence, granting);
    return el("li", "grant", el("label", "", sentence, badge, allow));
  });
  if (touches.length > 0) {
    items.push(el("li", "", "Change things that are not its own: ", quoted(touches.join(", "))));
  }
  const limits = wasm
    ? `It asks for ${compact(wasm.fuelPerTick)} fuel a tick and ${wasm.memMB} MB. No mod can reach the network or your files.`
    : "It has no code.";
  return [el("ul", "permissions", ...items), el("p", "muted", limits)];
}

export function relations({ manifest: { depends, conflicts } }: Listing): Child[] {
  const sentence = (verb: string, ranges: Record<string, string> = {}): Child[] =>
    Object.entries(ranges).map(([id, range]) =>
      el("p", "", `${verb} `, el("code", "", id), range !== "*" && quoted(` ${range}`)),
    );
  return [...sentence("Needs", depends), ...sentence("Cannot be loaded with", conflicts)];
}

export function ratingSection({ manifest: { descriptors = {} } }: Listing): Child {
  const rating = ratingBadges(descriptors);
  return section("Rating", [
    rating.length > 0 ? el("p", "chips", ...rating) : el("p", "", "It declares nothing to note."),
  ]);
}
