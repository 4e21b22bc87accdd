// A hosted world's HTTP: the page for anyone, and the invitation and packages for the invited.
import type { IncomingMessage } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { Hono, type MiddlewareHandler } from "hono";
import { compress } from "hono/compress";
import {
  INVITATION_PATH,
  type Invitation,
  JOIN_PATH,
  packagePathOf,
  TOKEN_HEADER,
} from "../net/invitation.ts";
import { sharedLockOf } from "../net/invited-world.ts";
import { PROTOCOL_VERSION } from "../net/wire/codec.ts";
import { clientFiles, securityHeaders } from "../web/client-site.ts";
import { bearerIn } from "../web/secrets.ts";
import { TURNED_AWAY } from "./door.ts";
import { isSecureAt, type Whereabouts } from "./frontage.ts";
import { packagesOf } from "./hosted-packages.ts";
import type { Room } from "./room.ts";

type Env = { Bindings: HttpBindings; Variables: { isOwner: boolean } };

/** Why a request goes no further, if it does not. */
export type Screen = (
  request: IncomingMessage,
) => Promise<[status: 403 | 429, sentence: string] | undefined>;

function invitationTo(room: Room, name: string, isOwner: boolean): Invitation {
  const { loaded, members, maxPlayers, stage } = room;
  return {
    ...packagesOf(loaded).recipe,
    protocol: PROTOCOL_VERSION,
    name,
    lock: sharedLockOf(loaded),
    lockHash: stage.lockHash,
    isOwner,
    players: members.length,
    maxPlayers,
  };
}

function invitedOnly({ door }: Room): MiddlewareHandler<Env> {
  return async (context, next) => {
    const secret = bearerIn(context.req.header("authorization"));
    const admission = door.check({ secret, token: context.req.header(TOKEN_HEADER) ?? "" });
    context.header("Cache-Control", "private, no-store");
    if (admission === "kicked") return context.text(TURNED_AWAY.kicked, 403);
    if (admission === "wrong-secret") {
      return context.text(TURNED_AWAY[admission], 401, { "WWW-Authenticate": "Bearer" });
    }
    context.set("isOwner", admission.isOwner);
    return next();
  };
}

export function routesOf(
  room: Room,
  site: Whereabouts & { name: string },
  screen: Screen,
): Hono<Env> {
  const app = new Hono<Env>();
  const isolated = securityHeaders({ isIsolated: true });
  const plain = securityHeaders({ isIsolated: false });
  app.use((context, next) =>
    (isSecureAt(site, context.req.header("host")) ? isolated : plain)(context, next),
  );
  app.use(async (context, next) => {
    const refusal = await screen(context.env.incoming);
    if (refusal) return context.text(refusal[1], refusal[0]);
    context.header("Cache-Control", "no-cache");
    return next();
  });
  app.get(INVITATION_PATH, invitedOnly(room), compress(), (context) =>
    context.json(invitationTo(room, site.name, context.get("isOwner"))),
  );
  app.get("/packages/*", invitedOnly(room), (context) => {
    const zips = [...packagesOf(room.loaded).zips];
    const [, zip] = zips.find(([hash]) => packagePathOf(hash) === context.req.path) ?? [];
    if (!zip)
      return context.text("This world has no such package. Its mods may have changed.", 404);
    return context.body(zip as Uint8Array<ArrayBuffer>, 200, { "Content-Type": "application/zip" });
  });
  // A browser keeps the fragment across a redirect.
  app.on("GET", ["/", "/index.html", `${JOIN_PATH}/`], (context) => context.redirect(JOIN_PATH));
  app.get(JOIN_PATH, clientFiles("index.html"));
  app.get("*", clientFiles());
  return app;
}
