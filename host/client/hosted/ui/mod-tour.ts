// A hosted world's mods, to read and not to change: a list, one mod's details, and the whole's.

import { counted } from "../../../../kernel/formats/figures.ts";
import { type Child, el, fill, quoted } from "../../ui/dom.ts";
import { signatureSentence } from "../../ui/mods/mod-details.ts";
import {
  introduction,
  permissionList,
  ratingSection,
  relations,
  section,
} from "../../ui/mods/mod-facts.ts";
import { modButton } from "../../ui/mods/mod-row.ts";
import { worldRating } from "../../ui/mods/review-summary.ts";
import { labelOf } from "../../ui/mods/setting-fields.ts";
import type { HostedMod, Invited } from "../protocol.ts";

const OFFICIAL = "It is signed with the key of the host's copy of Modyard.";
const TRUST =
  "Your browser has checked every package against the world's lock, and runs mods only in its sandbox. " +
  "The page itself comes from the host, so its badges are worth as much as your trust in them.";
const PVP = {
  off: "Players cannot hurt each other.",
  opt_in: "Players can hurt each other only if both agree.",
  on: "Players can hurt each other.",
};

function detailsOf(mod: HostedMod): Child[] {
  const settings = [...mod.settings].map(([name, value]) =>
    el("p", "setting", labelOf(name), quoted(String(value))),
  );
  const { verdict } = mod;
  return [
    ...introduction(mod, undefined),
    verdict &&
      el(
        "div",
        "notice error revocation",
        el("b", "", "A hub has revoked this version, and the host has kept it"),
        verdict.reason && quoted(verdict.reason),
      ),
    section("What it may do", permissionList(mod)),
    section("Settings", settings),
    section("Other mods", relations(mod)),
    ratingSection(mod),
    section("Signature", [el("p", "", mod.official ? OFFICIAL : signatureSentence(mod))]),
  ];
}

/** Those that deserve the closest look come first. */
function inListOrder(mods: HostedMod[]): HostedMod[] {
  const rank = ({ verdict, official, manifest }: HostedMod): number =>
    verdict ? 0 : 1 + 2 * Number(official) + Number(!manifest.wasm);
  return mods.toSorted((a, b) => rank(a) - rank(b));
}

/** The three columns of the mods screen. `notices` go at the top of the last. */
export function modTour(world: Invited, ...notices: Child[]): HTMLElement[] {
  const details = el("article", "mod-details");
  const mods = inListOrder(world.mods);
  const select = (selected: number): void => {
    for (const [index, row] of rows.entries()) row.ariaCurrent = String(index === selected);
    fill(details, ...detailsOf(mods[selected]));
    details.scrollTop = 0;
  };
  const rows = mods.map((mod, index) => {
    const { manifest, permissions } = mod;
    const note = manifest.wasm ? counted(permissions.length, "permission") : "no code";
    return el(
      "li",
      "mod-row",
      modButton(mod, () => select(index), el("small", "muted", note)),
    );
  });
  select(0);

  const unofficial = mods.filter(({ official }) => !official).length;
  const summary = el(
    "aside",
    "",
    ...notices,
    el("h2", "", counted(mods.length, "mod")),
    el(
      "p",
      "",
      unofficial > 0 ? `${counted(unofficial, "is", "are")} not official.` : "All are official.",
    ),
    ...worldRating(world),
    el("p", "muted", PVP[world.pvp]),
    el("h3", "", "What is checked"),
    el("p", "muted", TRUST),
  );
  return [el("ul", "mod-list", ...rows), details, summary];
}
