// What a player reads of one mod before loading it.
import type { Listing, ModChoice } from "../../protocol.ts";
import { button, type Child, el, quoted } from "../dom.ts";
import { introduction, permissionList, ratingSection, relations, section } from "./mod-facts.ts";
import { settingRow } from "./setting-fields.ts";

export interface DetailsListener {
  /** The choice has been edited in place. */
  changed(): void;
  remove(): void;
  switchOff(): void;
  /** Although it is revoked. Absent in a curated world. */
  keep?(): void;
}

export function signatureSentence({ official, signer, verdict }: Listing): string {
  if (official) return "It carries Modyard's own signature.";
  const approval = verdict?.state === "approved" ? " The hub has approved these very files." : "";
  if (signer) return `It is intact, and signed by ${signer}. That is not Modyard's key.${approval}`;
  return `It is intact, but nothing proves who made it.${approval}`;
}

function revocation({ verdict }: Listing, { isOn }: ModChoice, on: DetailsListener): Child {
  if (verdict?.state !== "revoked") return undefined;
  const { reason, isKept } = verdict;
  let outcome = "This world is curated, so it cannot load.";
  if (on.keep) {
    outcome = isKept
      ? "You chose to keep it."
      : "This world is yours, so you decide. It stays in its sandbox either way.";
  }
  return el(
    "div",
    "notice error revocation",
    el("b", "", "The hub has revoked this version"),
    reason && quoted(reason),
    el("span", "muted", outcome),
    el(
      "p",
      "chips",
      isOn && button("", on.switchOff, "Switch it off"),
      on.keep && !isKept && button("", on.keep, "Keep it"),
    ),
  );
}

export function modDetails(listing: Listing, choice: ModChoice, on: DetailsListener): Child[] {
  const settingRows = Object.entries(listing.manifest.settings ?? {}).map(([name, spec]) =>
    settingRow(name, spec, choice.settings.get(name) ?? spec.default, (value) => {
      if (value === choice.settings.get(name)) return;
      choice.settings.set(name, value);
      on.changed();
    }),
  );
  const isRemovable = listing.addedAs !== undefined || listing.isInstalled;
  return [
    ...introduction(listing, isRemovable && button("quiet", on.remove, "Remove")),
    revocation(listing, choice, on),
    section("What it may do", permissionList(listing, { choice, changed: on.changed })),
    section("Settings", settingRows),
    section("Other mods", relations(listing)),
    ratingSection(listing),
    section("Signature", [el("p", "", signatureSentence(listing))]),
  ];
}
