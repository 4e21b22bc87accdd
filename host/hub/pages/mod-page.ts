import { html } from "hono/html";
import type { AuditReport } from "../../audit/report.ts";
import {
  HUB_PATHS,
  type HubRelease,
  type ModListing,
  type ReleaseState,
} from "../../packages/hub/api.ts";
import { isListed } from "../store/releases.ts";
import { decisionForms } from "./decision-forms.ts";
import {
  type Content,
  card,
  day,
  type Markup,
  MODERATION_PATH,
  page,
  quoted,
  size,
  stateBadge,
} from "./markup.ts";
import { permissions, ratingBadges, relations } from "./mod-facts.ts";
import { auditCard, changesCard } from "./report-cards.ts";

export interface ModView {
  listing: ModListing;
  release: HubRelease;
  /** Absent before the audit, and once the release is erased. */
  report?: AuditReport;
  /** The hub's own, as this reader reached it. */
  address: string;
  isBundled(id: string): boolean;
  isModerator: boolean;
}

const WARNINGS: Partial<Record<ReleaseState, string>> = {
  queued:
    "This version is waiting for its sandbox test. Nobody has checked what it says of itself.",
  failed: "This version failed its sandbox test, and cannot be installed.",
  pending: "This version has passed its sandbox test, but no moderator has looked at it yet.",
  rejected: "A moderator has rejected this version.",
  revoked:
    "This version has been revoked. Curated worlds refuse it, and private worlds warn of it.",
};

export function releasePath({ id, version }: HubRelease, isModerator: boolean): string {
  return `${isModerator ? MODERATION_PATH : ""}/mods/${id}/${version}`;
}

function warning({ state, reason, erased }: HubRelease): Content {
  const tone = state === "queued" || state === "pending" ? "warning" : "error";
  return (
    WARNINGS[state] &&
    html`<div class="notice ${tone}">
      <p><b>${WARNINGS[state]}</b> ${erased && "Its files have been erased."}</p>
      ${reason && html`<p>The moderator's reason: ${quoted(reason)}</p>`}
    </div>`
  );
}

function installCard({ listing, release, address }: ModView): Markup {
  const { id, version, hash, bytes } = release;
  const newest = listing.releases.find(({ state }) => state === "approved");
  const entry = newest?.hash === hash && !version.includes("-") ? id : `${id}@${version}`;
  return card(
    "Install",
    html`<p>Into a world of your own:</p>
      <pre class="command">modyard add ${entry} world.json --hub ${address}</pre>
      <p>Or in the game, under Mods and then Hub:</p>
      <pre class="command">modyard play --hub ${address}</pre>
      <p><a href="${HUB_PATHS.blob(hash)}">Download the zip</a> <span class="muted">${size(bytes)}</span></p>`,
  );
}

function moderationCard({ release }: ModView): Markup {
  const zip = html`<a href="${releasePath(release, true)}/zip">Download the zip</a>`;
  return card(
    "Decide",
    !release.erased && html`<p>${zip} to see and hear what the audit cannot.</p>`,
    decisionForms(release),
  );
}

function versionsCard({ listing, release, isModerator }: ModView): Markup {
  const rows = listing.releases.map((one) => {
    const isShown = String(one.hash === release.hash);
    return html`<li>
      <a href="${releasePath(one, isModerator)}" aria-current="${isShown}"><code>${one.version}</code></a>
      ${stateBadge(one)} ${day(one.uploaded)}
    </li>`;
  });
  return card("Versions", html`<ul class="versions">${rows}</ul>`);
}

function factsCard({ release: { manifest, signer, hash, uploaded }, report }: ModView): Markup {
  const rating = ratingBadges(report?.contents?.rating ?? manifest.descriptors);
  return card(
    "About",
    html`<dl>
      <dt>Rating</dt><dd>${rating.length > 0 ? rating : "Nothing to note"}</dd>
      <dt>Licence</dt><dd>${quoted(manifest.license)}</dd>
      <dt>Modyard</dt><dd>${manifest.engine === "*" ? "Any version" : quoted(manifest.engine)}</dd>
      <dt>Published</dt><dd>${day(uploaded)}</dd>
      <dt>Signed by</dt><dd><code>${signer}</code></dd>
      <dt>Package</dt><dd><code>${hash}</code></dd>
    </dl>`,
  );
}

export function modPage(view: ModView): Markup {
  const { release, report, isBundled, isModerator } = view;
  const { id, version, manifest, state, erased } = release;
  const recordingPath = (name: string): string | undefined => {
    const file = encodeURIComponent(name);
    if (isModerator) return `${releasePath(release, true)}/recordings/${file}`;
    return isListed(release) ? HUB_PATHS.recording(id, version, file) : undefined;
  };
  const content = html`<header class="introduction">
      <h1>${quoted(manifest.title)}</h1>
      <p class="byline">
        ${stateBadge(release)} <code>${id} ${version}</code>
        <span>by ${quoted(manifest.authors.join(", "))}</span>
      </p>
      ${warning(release)}
      ${manifest.description && html`<p class="description">${quoted(manifest.description)}</p>`}
    </header>
    <div class="columns">
      <div class="lead">
        ${!erased && card("What it may do", permissions(manifest, report?.contents?.permissions))}
        ${report?.changes && changesCard(report.changes)}
      </div>
      <aside>
        ${isModerator ? moderationCard(view) : state === "approved" && installCard(view)}
        ${!erased && card("Other mods", relations(manifest, isBundled))}
        ${versionsCard(view)}
        ${factsCard(view)}
      </aside>
      <div class="report">${report && auditCard(report, recordingPath)}</div>
    </div>`;
  return page(`${id} ${version}`, content, { isIndexed: state === "approved" && !isModerator });
}
