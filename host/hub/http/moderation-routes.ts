// What the moderators' token allows.
import { HUB_PATHS } from "../../packages/hub/api.ts";
import * as shapes from "../../packages/hub/shapes.ts";
import { decide } from "../moderation.ts";
import { rotateHubKey } from "../store/identity.ts";
import { assignOwner } from "../store/names.ts";
import { modListing, releasesInState } from "../store/releases.ts";
import { DEFAULT_PAGE_SIZE, queueQuery } from "./parameters.ts";
import { hubInfo } from "./reading-routes.ts";
import { type Route, route, type Service } from "./route.ts";

export function moderationRoutes(service: Service): Route[] {
  const { store, log } = service;
  const { database } = store;
  const routes = [
    route({
      name: "getQueue",
      method: "get",
      path: HUB_PATHS.queue,
      summary: "The releases in one state",
      query: queueQuery,
      answer: shapes.queuePage,
      handle: async ({ context, query: { state = "pending", after, limit = DEFAULT_PAGE_SIZE } }) =>
        context.json(await releasesInState(database, state, Number(after ?? 0), limit)),
    }),
    route({
      name: "decide",
      method: "post",
      path: HUB_PATHS.decision(":id", ":version"),
      summary: "Approve, reject, revoke, audit again or erase a release",
      body: shapes.decision,
      answer: shapes.release,
      refusals: ["wrong-state", "limit-reached", "erased", "unmet-dependency"],
      async handle({ context, params: { id, version }, body }) {
        const release = await decide(store, id, version, body);
        log("info", "decision", { id, version, action: body.action, reason: release.reason });
        return context.json(release);
      },
    }),
    route({
      name: "assignOwner",
      method: "put",
      path: HUB_PATHS.owner(":id"),
      summary: "Bind a mod's name to another key",
      body: shapes.ownership,
      answer: shapes.modListing,
      async handle({ context, params: { id }, body: { owner } }) {
        await assignOwner(database, id, owner);
        log("info", "owner-assigned", { id, owner });
        return context.json(await modListing(database, id));
      },
    }),
    route({
      name: "rotateHubKey",
      method: "post",
      path: HUB_PATHS.hubRotations,
      summary: "Replace the key that signs the approvals",
      answer: shapes.hubInfo,
      refusals: ["limit-reached"],
      async handle({ context }) {
        await rotateHubKey(database);
        const info = await hubInfo(service);
        log("info", "hub-key-rotated", { key: info.key });
        return context.json(info);
      },
    }),
  ];
  return routes.map((declared) => ({ ...declared, token: "needed" }));
}
