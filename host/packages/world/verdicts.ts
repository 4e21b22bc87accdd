// What a hub has said of a world's mods, and what a curated or a private world makes of that.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import { diagnosticAt } from "../documents/parse.ts";
import { quote } from "../documents/quote.ts";
import type { Mod } from "../mod/mod.ts";
import { isSource, type Offer } from "../mod/offer.ts";
import { manifestHash } from "../mod/read-package.ts";
import type { WorldInput } from "./choose-mods.ts";
import { parseRequest } from "./world-file.ts";

export interface HubVerdict {
  state: "approved" | "revoked";
  /** A moderator's own words. */
  reason?: string;
  /** The world's owner knows that it is revoked, and has chosen to keep it. */
  isKept?: boolean;
}

/** By package hash. */
export type Verdicts = ReadonlyMap<string, HubVerdict>;

/** A source has none, because what it compiles to is not known until it is too late to refuse. */
export function verdictOn(offer: Offer, verdicts: Verdicts | undefined): HubVerdict | undefined {
  return isSource(offer) ? undefined : verdicts?.get(manifestHash(offer.manifestBytes));
}

export function awaitsDecision(verdict: HubVerdict | undefined): boolean {
  return verdict?.state === "revoked" && !verdict.isKept;
}

export function revokedSentence(
  { id, version }: { id: string; version?: string },
  reason: string | undefined,
): string {
  return `the hub has revoked "${id}" ${version}${reason ? `, saying ${quote(reason)}` : ""}.`;
}

function whyNotApproved(mod: Mod, { world, verdicts }: WorldInput): string {
  const { id, version } = mod.manifest.value;
  if (world.value.hub === undefined) {
    return `"${id}" ${version} is not official, and the world names no "hub" that could approve it.`;
  }
  if (isSource(mod)) return `"${id}" is a source, and a hub approves only packages.`;
  if (verdicts) return `the hub has not approved this copy of "${id}" ${version}.`;
  return `nothing is known of "${id}" ${version} until \`modyard fetch\` has got the hub's list.`;
}

function checkMod(mod: Mod, input: WorldInput): Diagnostic[] {
  const { world, bundle, verdicts } = input;
  const { id } = mod.manifest.value;
  const isOfficial = bundle.isOfficial(mod) || mod.officialSource;
  const verdict = isOfficial ? undefined : verdictOn(mod, verdicts);
  if (isOfficial || verdict?.state === "approved") return [];

  const index = world.value.mods.findIndex((entry) => parseRequest(entry).id === id);
  const pointer = index < 0 ? "/mods" : `/mods/${index}`;
  const cause = verdict
    ? revokedSentence(mod.manifest.value, verdict.reason)
    : whyNotApproved(mod, input);
  if (world.value.curated) {
    const message =
      `${cause} A curated world loads only approved and official mods, ` +
      "so use an approved version of it, or do without it.";
    return [diagnosticAt(world, pointer, "not-approved", message)];
  }
  if (!awaitsDecision(verdict)) return [];
  const message =
    `${cause} It still loads, because this world is private. ` +
    "Run `modyard update` or `modyard remove`, " +
    `or \`modyard keep ${id} WORLD\` to keep it without this warning.`;
  return [diagnosticAt(world, pointer, "revoked", message, "warning")];
}

export function checkVerdicts(input: WorldInput, mods: readonly Mod[]): Diagnostic[] {
  return mods.flatMap((mod) => checkMod(mod, input));
}
