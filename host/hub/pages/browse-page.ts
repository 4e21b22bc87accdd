import { html } from "hono/html";
import type { HubRelease, SearchPage } from "../../packages/hub/api.ts";
import { type Markup, page, pager, quoted, size, withQuery } from "./markup.ts";
import { permissionCount, ratingBadges } from "./mod-facts.ts";

function tile({ id, version, manifest, bytes }: HubRelease): Markup {
  return html`<li><a class="card tile" href="/mods/${id}">
    <h2>${quoted(manifest.title)}</h2>
    <p class="byline"><code>${id} ${version}</code> ${quoted(manifest.authors.join(", "))}</p>
    <p class="blurb">${quoted(manifest.description ?? "")}</p>
    <p class="byline">
      <span>${permissionCount(manifest)}</span> <span>${size(bytes)}</span>
      ${ratingBadges(manifest.descriptors)}
    </p>
  </a></li>`;
}

export function browsePage({ mods, next }: SearchPage, query: string, after?: string): Markup {
  const nothing = query
    ? html`No approved mod matches “${quoted(query)}”.`
    : html`No mod has been approved yet. Authors send theirs with <code>modyard publish</code>.`;
  const content = html`<section class="hero">
      <h1>Mods that can hurt only themselves</h1>
      <p class="muted">Each has passed a sandbox test, and says all that it may do before you install it.</p>
      <form class="inline" role="search" action="/">
        <input type="search" name="q" value="${query}" maxlength="200" aria-label="Search the mods"
          placeholder="Search the mods">
        <button class="primary">Search</button>
      </form>
    </section>
    ${mods.length > 0 ? html`<ul class="tiles">${mods.map(tile)}</ul>` : html`<p class="card">${nothing}</p>`}
    ${pager((cursor) => withQuery("/", { q: query, after: cursor }), after, next)}`;
  return page("Mods", content, { isIndexed: !query });
}
