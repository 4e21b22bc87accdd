// What a player reads of one mod before loading it.
import type { Listing, ModChoice } from "../../protocol.ts";
import { button, type Child, el, quoted, toggle } from "../dom.ts";
import { compact } from "../figures.ts";
import { ratingBadges, signatureBadge } from "./badges.ts";
import { settingRow } from "./setting-fields.ts";

export interface DetailsListener {
  /** The choice has been edited in place. */
  changed(): void;
  remove(): void;
}

function section(title: string, children: Child[]): Child {
  return children.length > 0 && el("section", "", el("h3", "", title), ...children);
}

function signatureSentence({ official, signer }: Listing): string {
  if (official) return "It carries Modyard's own signature.";
  if (signer) return `It is intact, and signed by ${signer}. That is not Modyard's key.`;
  return "It is intact, but nothing proves who made it.";
}

function permissionList(
  { permissions, manifest }: Listing,
  choice: ModChoice,
  on: DetailsListener,
): Child[] {
  const { wasm, touches = [] } = manifest;
  const items = permissions.map(({ name, sentence, needsGrant }) => {
    if (!needsGrant) return el("li", "", sentence);
    const allow = toggle(`Allow: ${sentence}`, choice.grants.includes(name), (isOn) => {
      choice.grants = [...choice.grants.filter((other) => other !== name), ...(isOn ? [name] : [])];
      on.changed();
    });
    return el(
      "li",
      "grant",
      el("label", "", sentence, el("span", "badge level-2", "Allow?"), allow),
    );
  });
  if (touches.length > 0) {
    items.push(el("li", "", "Change things that are not its own: ", quoted(touches.join(", "))));
  }
  const limits = wasm
    ? `It asks for ${compact(wasm.fuelPerTick)} fuel a tick and ${wasm.memMB} MB. No mod can reach the network or your files.`
    : "It has no code.";
  return [el("ul", "permissions", ...items), el("p", "muted", limits)];
}

function relations({ manifest: { depends, conflicts } }: Listing): Child[] {
  const sentence = (verb: string, ranges: Record<string, string> = {}): Child[] =>
    Object.entries(ranges).map(([id, range]) =>
      el("p", "", `${verb} `, el("code", "", id), range !== "*" && quoted(` ${range}`)),
    );
  return [...sentence("Needs", depends), ...sentence("Cannot be loaded with", conflicts)];
}

export function modDetails(listing: Listing, choice: ModChoice, on: DetailsListener): Child[] {
  const {
    id,
    version,
    title,
    description,
    authors,
    license,
    settings = {},
    descriptors = {},
  } = listing.manifest;
  const settingRows = Object.entries(settings).map(([name, spec]) =>
    settingRow(name, spec, choice.settings.get(name) ?? spec.default, (value) => {
      if (value === choice.settings.get(name)) return;
      choice.settings.set(name, value);
      on.changed();
    }),
  );
  const rating = ratingBadges(descriptors);
  return [
    el(
      "header",
      "",
      el("h2", "", quoted(title)),
      listing.addedAs !== undefined && button("quiet", on.remove, "Remove"),
    ),
    el(
      "p",
      "byline",
      signatureBadge(listing),
      el("code", "", `${id} ${version}`),
      quoted(authors.join(", ")),
      quoted(license),
    ),
    description && el("p", "description", quoted(description)),
    section("What it may do", permissionList(listing, choice, on)),
    section("Settings", settingRows),
    section("Other mods", relations(listing)),
    section("Rating", [
      rating.length > 0 ? el("p", "chips", ...rating) : el("p", "", "It declares nothing to note."),
    ]),
    section("Signature", [el("p", "", signatureSentence(listing))]),
  ];
}
