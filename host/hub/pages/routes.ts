import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Context, Hono } from "hono";
import { html } from "hono/html";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { INSTALL_ROOT } from "../../disk/install-root.ts";
import { HUB_PATHS, type SearchPage } from "../../packages/hub/api.ts";
import { browsePage } from "./browse-page.ts";
import { ICON_PATH, MODERATION_PATH, page, quoted, STYLE_PATH, withQuery } from "./markup.ts";
import { modPage } from "./mod-page.ts";
import { moderationPages } from "./moderation-pages.ts";
import { ask, modView, type Site } from "./site.ts";

const PAGE_SIZE = "24";
const FOREIGN_FORM = "only this hub's own pages may send that form.";

const ASSETS: [path: string, files: string[], type: string][] = [
  [
    STYLE_PATH,
    ["host/client/style/theme.css", "host/hub/pages/hub.css"],
    "text/css; charset=utf-8",
  ],
  [ICON_PATH, ["host/client/style/icon.svg"], "image/svg+xml"],
];

/** No page has a script, so none may run. */
const SECURITY_HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    formAction: ["'self'"],
    baseUri: ["'none'"],
    frameAncestors: ["'none'"],
  },
  // With no referrer at all, a browser hides the origin of the hub's own forms too.
  referrerPolicy: "same-origin",
  strictTransportSecurity: false,
});

function refusalPage(
  context: Context,
  status: ContentfulStatusCode,
  message: string,
): Response | Promise<Response> {
  const title = status === 404 ? "Not found" : "That did not work";
  const content = html`<section class="card narrow">
    <h1>${title}</h1>
    <p role="alert">${quoted(message[0].toUpperCase() + message.slice(1))}</p>
    <p><a href="/">Back to the mods</a></p>
  </section>`;
  return context.html(page(title, content), status);
}

/** Answers every path, so mount it last. */
export function pageRoutes(site: Site): Hono {
  const app = new Hono().onError((error, context) => {
    if (!(error instanceof HTTPException)) throw error;
    return refusalPage(context, error.status, error.message || FOREIGN_FORM);
  });
  app.use(SECURITY_HEADERS, (context, next) => {
    context.header("Cache-Control", "no-cache");
    return next();
  });
  for (const [path, files, type] of ASSETS) {
    const text = files.map((file) => readFileSync(join(INSTALL_ROOT, file), "utf8")).join("\n");
    app.get(path, (context) =>
      context.body(text, 200, { "Content-Type": type, "Cache-Control": "max-age=3600" }),
    );
  }
  app.get("/", async (context) => {
    const { q = "", after } = context.req.query();
    const found = await ask<SearchPage>(
      site,
      withQuery(HUB_PATHS.mods, { q, after, limit: PAGE_SIZE }),
    );
    return context.html(browsePage(found, q.trim(), after));
  });
  app.get("/mods/:id/:version?", async (context) =>
    context.html(modPage(await modView(site, context, false))),
  );
  app.route(MODERATION_PATH, moderationPages(site));
  app.all("*", (context) => refusalPage(context, 404, "there is no such page."));
  return app;
}
