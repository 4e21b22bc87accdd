// Pages are built with `html`, which escapes every string that is put into it. Nothing uses `raw`.
import { html } from "hono/html";
import { megabytes } from "../../packages/files/limits.ts";
import type { HubRelease, ReleaseState } from "../../packages/hub/api.ts";

export type Markup = ReturnType<typeof html>;
export type Content = Markup | string | false | undefined | Content[];

export const STYLE_PATH = "/assets/hub.css";
export const ICON_PATH = "/assets/icon.svg";
export const MODERATION_PATH = "/moderation";

export const STATE_NAMES: Record<ReleaseState, string> = {
  queued: "Being tested",
  failed: "Failed its audit",
  pending: "Awaiting a moderator",
  approved: "Approved",
  rejected: "Rejected",
  revoked: "Revoked",
};

/** A stranger's words, kept from reordering or painting over those around them. */
export function quoted(text: string): Markup {
  return html`<bdi class="quoted">${text}</bdi>`;
}

export function badge(kind: string, text: string): Markup {
  return html`<span class="badge ${kind}">${text}</span>`;
}

export function stateBadge({ state }: HubRelease): Markup {
  return badge(state, STATE_NAMES[state]);
}

export function day(isoTime: string): Markup {
  return html`<time datetime="${isoTime}">${isoTime.slice(0, 10)}</time>`;
}

export function size(bytes: number): string {
  return bytes < 1024 * 1024 ? `${Math.ceil(bytes / 1024)} kB` : megabytes(bytes);
}

export function bullets(items: Content[]): Content {
  return (
    items.length > 0 &&
    html`<ul class="bullets">${items.map((item) => html`<li>${item}</li>`)}</ul>`
  );
}

export function card(title: string, ...content: Content[]): Markup {
  return html`<section class="card"><h2>${title}</h2>${content}</section>`;
}

/** The first column names the row, and the rest are figures. */
export function table(headings: string[], rows: Content[][]): Content {
  if (rows.length === 0) return undefined;
  return html`<table>
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table>`;
}

export function withQuery(path: string, query: Record<string, string | undefined>): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => !!entry[1]);
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** A hub pages by a cursor, which leads only forwards. */
export function pager(pageAt: (after?: string) => string, after?: string, next?: string): Markup {
  return html`<nav class="pager" aria-label="Pages">
    ${after && html`<a class="button" href="${pageAt()}">First page</a>`}
    ${next && html`<a class="button" rel="next" href="${pageAt(next)}">Next page</a>`}
  </nav>`;
}

export function page(title: string, content: Content, { isIndexed = false } = {}): Markup {
  return html`<!doctype html>
<html lang="en-GB">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    ${!isIndexed && html`<meta name="robots" content="noindex">`}
    <title>${title} · Modyard hub</title>
    <link rel="icon" href="${ICON_PATH}">
    <link rel="stylesheet" href="${STYLE_PATH}">
  </head>
  <body>
    <header class="masthead">
      <a class="wordmark" href="/">Mod<b>yard</b> <small>hub</small></a>
      <nav><a href="/">Mods</a> <a href="${MODERATION_PATH}">Moderation</a></nav>
    </header>
    <main>${content}</main>
  </body>
</html>`;
}
