// The token is typed once. The cookie then holds only when the visit ends, signed with the token,
// so it reveals no secret and any hub that shares the token accepts it.
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { deleteCookie, getSignedCookie, setSignedCookie } from "hono/cookie";
import { csrf } from "hono/csrf";
import { HTTPException } from "hono/http-exception";
import { HUB_PATHS, type HubRelease, type QueuePage } from "../../packages/hub/api.ts";
import { carriesToken } from "../token.ts";
import { MODERATION_PATH, withQuery } from "./markup.ts";
import { modPage } from "./mod-page.ts";
import { queuePage, signInPage } from "./queue-page.ts";
import { ask, modView, ownAddress, pathParts, type Site, succeed } from "./site.ts";

const COOKIE = "modyard-moderator";
const VISIT_SECONDS = 8 * 60 * 60;
const MAX_FORM_BYTES = 16 * 1024;
const SEE_OTHER = 303;

const limitForm = bodyLimit({
  maxSize: MAX_FORM_BYTES,
  onError() {
    throw new HTTPException(413, { message: "that form is too large." });
  },
});

async function formOf({ req }: Context): Promise<Record<string, string | undefined>> {
  return Object.fromEntries(new URLSearchParams(await req.text()));
}

/** To be mounted at MODERATION_PATH. */
export function moderationPages(site: Site): Hono {
  const headers = { Authorization: `Bearer ${site.token}`, "Content-Type": "application/json" };
  const app = new Hono();
  app.use(csrf({ origin: (origin, context) => origin === ownAddress(site, context) }), limitForm);

  app.post("/sign-in", async (context) => {
    const { token = "" } = await formOf(context);
    if (!carriesToken(`Bearer ${token.trim()}`, site.token))
      return context.html(signInPage(true), 401);
    await setSignedCookie(context, COOKIE, String(Date.now() + 1000 * VISIT_SECONDS), site.token, {
      path: MODERATION_PATH,
      maxAge: VISIT_SECONDS,
      httpOnly: true,
      sameSite: "Strict",
      secure: ownAddress(site, context).startsWith("https:"),
    });
    return context.redirect(MODERATION_PATH, SEE_OTHER);
  });
  app.post("/sign-out", (context) => {
    deleteCookie(context, COOKIE, { path: MODERATION_PATH });
    return context.redirect(MODERATION_PATH, SEE_OTHER);
  });

  app.use(async (context, next) => {
    context.header("Cache-Control", "no-store");
    const endMs = Number(await getSignedCookie(context, site.token, COOKIE));
    if (Date.now() < endMs) return next();
    const isFrontDoor = context.req.method === "GET" && context.req.path === MODERATION_PATH;
    return context.html(signInPage(false), isFrontDoor ? 200 : 401);
  });

  app.get("/", async (context) => {
    const { state = "pending", after, id, version } = context.req.query();
    const path = withQuery(HUB_PATHS.queue, { state, after });
    const queue = await ask<QueuePage>(site, path, { headers });
    const decided =
      id && version
        ? await ask<HubRelease>(
            site,
            HUB_PATHS.release(encodeURIComponent(id), encodeURIComponent(version)),
          )
        : undefined;
    return context.html(queuePage({ queue, state, after, decided }));
  });
  app.get("/mods/:id/:version", async (context) =>
    context.html(modPage(await modView(site, context, true))),
  );
  app.get("/mods/:id/:version/zip", async (context) => {
    const { id, version } = pathParts(context);
    const { hash } = await ask<HubRelease>(site, HUB_PATHS.release(id, version));
    return succeed(site, HUB_PATHS.blob(hash), { headers });
  });
  app.get("/mods/:id/:version/recordings/:name", (context) => {
    const { id, version, name } = pathParts(context);
    return succeed(site, HUB_PATHS.recording(id, version, name), { headers });
  });
  app.post("/mods/:id/:version", async (context) => {
    const parts = pathParts(context);
    const { action, reason, from } = await formOf(context);
    const request = {
      method: "POST",
      headers,
      body: JSON.stringify({ action, reason: reason || undefined }),
    };
    const { id, version } = await ask<HubRelease>(
      site,
      HUB_PATHS.decision(parts.id, parts.version),
      request,
    );
    return context.redirect(withQuery(MODERATION_PATH, { state: from, id, version }), SEE_OTHER);
  });
  return app;
}
