import { html } from "hono/html";
import {
  type HubRelease,
  type QueuePage,
  RELEASE_STATES,
  type ReleaseState,
} from "../../packages/hub/api.ts";
import { decisionForms } from "./decision-forms.ts";
import {
  day,
  type Markup,
  MODERATION_PATH,
  page,
  pager,
  quoted,
  STATE_NAMES,
  size,
  stateBadge,
  withQuery,
} from "./markup.ts";
import { permissions, ratingBadges } from "./mod-facts.ts";
import { releasePath } from "./mod-page.ts";

export interface QueueView {
  queue: QueuePage;
  state: string;
  after?: string;
  /** What the moderator has just decided about. */
  decided?: HubRelease;
}

export function signInPage(isRefused: boolean): Markup {
  const content = html`<form class="card narrow" method="post" action="${MODERATION_PATH}/sign-in">
    <h1>Moderation</h1>
    <p class="muted">The hub's operator has the moderators' token.</p>
    ${isRefused && html`<p class="notice error" role="alert">That is not the moderators' token.</p>`}
    <div class="inline">
      <input type="password" name="token" required aria-label="Token" placeholder="Token" autocomplete="current-password">
      <button class="primary">Sign in</button>
    </div>
  </form>`;
  return page("Moderation", content);
}

function entry(release: HubRelease): Markup {
  const { id, version, manifest, uploaded, bytes, reason, erased } = release;
  return html`<li class="card entry">
    <div>
      <h2><a href="${releasePath(release, true)}">${quoted(manifest.title)}</a></h2>
      <p class="byline">
        <code>${id} ${version}</code> ${quoted(manifest.authors.join(", "))} ${day(uploaded)}
        <span>${erased ? "erased" : size(bytes)}</span> ${ratingBadges(manifest.descriptors)}
      </p>
      ${manifest.description && html`<p class="blurb">${quoted(manifest.description)}</p>`}
      ${reason && html`<p class="notice">${quoted(reason)}</p>`}
      ${!erased && permissions(manifest)}
    </div>
    <div>
      <p><a href="${releasePath(release, true)}">Read its audit</a></p>
      ${decisionForms(release)}
    </div>
  </li>`;
}

function tab(state: ReleaseState, isCurrent: boolean): Markup {
  const path = withQuery(MODERATION_PATH, { state });
  return html`<a href="${path}" aria-current="${String(isCurrent)}">${STATE_NAMES[state]}</a>`;
}

function decisionNotice(release: HubRelease): Markup {
  const { id, version, erased } = release;
  return html`<p class="notice" role="status">
    <code>${id} ${version}</code> is now ${stateBadge(release)} ${erased && "and erased"}
  </p>`;
}

export function queuePage({ queue, state, after, decided }: QueueView): Markup {
  const tabs = RELEASE_STATES.map((one) => tab(one, one === state));
  const list =
    queue.releases.length > 0
      ? html`<ul>${queue.releases.map(entry)}</ul>`
      : html`<p class="card muted">There is nothing here.</p>`;
  const content = html`<header class="toolbar">
      <h1>Moderation</h1>
      <form method="post" action="${MODERATION_PATH}/sign-out"><button>Sign out</button></form>
    </header>
    ${decided && decisionNotice(decided)}
    <nav class="tabs" aria-label="States">${tabs}</nav>
    ${list}
    ${pager((cursor) => withQuery(MODERATION_PATH, { state, after: cursor }), after, queue.next)}`;
  return page("Moderation", content);
}
