// What a release's manifest says, in words.
import { html } from "hono/html";
import { counted, withCommas } from "../../../kernel/formats/figures.ts";
import type { Permission } from "../../audit/report.ts";
import type { HubRelease } from "../../packages/hub/api.ts";
import { permissionsAsked } from "../../packages/world/grants.ts";
import { ratingPhrases } from "../../packages/world/rating-words.ts";
import { badge, bullets, type Content, quoted } from "./markup.ts";

type Manifest = HubRelease["manifest"];

const USES = {
  used: "The audit saw it do this.",
  imported: "Its code can do this, but did not in the audit.",
  unused: "Its code never does this.",
};

export function ratingBadges(rating: Partial<Record<string, number>> = {}): Content[] {
  return ratingPhrases(rating).map(({ level, phrase }) => badge(`level-${level}`, phrase));
}

export function permissionCount(manifest: Manifest): string {
  const { length } = permissionsAsked(manifest);
  if (length === 0) return manifest.wasm ? "No permissions" : "No code";
  return counted(length, "permission");
}

/** `audited` adds what the audit saw of each. */
export function permissions(manifest: Manifest, audited: readonly Permission[] = []): Content {
  const { wasm, touches = [] } = manifest;
  const items: Content[] = permissionsAsked(manifest).map(({ name, sentence, needsGrant }) => {
    const use = audited.find((one) => one.name === name)?.use;
    return html`${sentence} ${needsGrant && badge("level-2", "If you allow it")}
      ${use && html`<small class="muted">${USES[use]}</small>`}`;
  });
  if (touches.length > 0) {
    items.push(html`Change things that are not its own: ${quoted(touches.join(", "))}`);
  }
  const limits = wasm
    ? `It asks for ${withCommas(wasm.fuelPerTick)} fuel a tick and ${wasm.memMB} MB. No mod can reach the network or your files.`
    : "It has no code.";
  return [bullets(items), html`<p class="muted">${limits}</p>`];
}

export function relations(manifest: Manifest, isBundled: (id: string) => boolean): Content {
  const sentences = (verb: string, ranges: Record<string, string> = {}): Content[] =>
    Object.entries(ranges).map(([id, range]) => {
      const name = html`<code>${id}</code>`;
      return html`${verb} ${isBundled(id) ? name : html`<a href="/mods/${id}">${name}</a>`}
        ${range !== "*" && quoted(range)} ${isBundled(id) && badge("official", "Official")}`;
    });
  const items = [
    ...sentences("Needs", manifest.depends),
    ...sentences("Works with", manifest.optional),
    ...sentences("Cannot be loaded with", manifest.conflicts),
  ];
  return bullets(items) || html`<p class="muted">It needs no other mod.</p>`;
}
