// What anyone may read.
import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import Type from "typebox";
import { approvals } from "../../../kernel/formats/schemas/approvals.ts";
import { HUB_PATHS, type HubInfo, type HubRelease } from "../../packages/hub/api.ts";
import * as shapes from "../../packages/hub/shapes.ts";
import { logError } from "../log.ts";
import { refuseErased } from "../moderation.ts";
import { Refusal } from "../refusal.ts";
import { blobParts, type StoredBlob } from "../store/blobs.ts";
import { approvalsSource, readIdentity } from "../store/identity.ts";
import {
  countReleases,
  isListed,
  modListing,
  releaseByHash,
  requireRelease,
} from "../store/releases.ts";
import { findRecording, reportText } from "../store/reports.ts";
import { searchMods } from "../store/search.ts";
import { DEFAULT_PAGE_SIZE, searchQuery } from "./parameters.ts";
import { type Route, route, type Service } from "./route.ts";

const JSON_TYPE = { "Content-Type": "application/json" };

export async function hubInfo({ store, limits }: Service): Promise<HubInfo> {
  const { hub, key } = await readIdentity(store.database);
  const { maxUploadBytes } = limits;
  return { format: 1, kind: "hub", hub, key, engine: store.bundle.engine, maxUploadBytes };
}

/** Otherwise anyone could use a hub to hand out any file, unseen by a moderator. */
function checkReadable(release: HubRelease, isModerator: boolean): void {
  refuseErased(release);
  if (isListed(release) || isModerator) return;
  const { id, version, state } = release;
  const message = `"${id}" ${version} is ${state}, and until it is approved only moderators may have its files.`;
  throw new Refusal("not-moderator", message);
}

/** A damaged blob is an error if it has one part, and otherwise ends before its last. */
async function download(
  { store, log }: Service,
  context: Context,
  stored: StoredBlob,
  { type, name }: { type: string; name: string },
): Promise<Response> {
  const parts = blobParts(store.database, stored);
  const first = await parts.next();
  const stream = new ReadableStream<Uint8Array>({
    start: (controller) => (first.done ? undefined : controller.enqueue(first.value)),
    async pull(controller) {
      try {
        const { done, value } = await parts.next();
        if (done) controller.close();
        else controller.enqueue(value);
      } catch (error) {
        logError(log, "download-failed", error);
        // If the stream failed instead, the server would print the error outside the log.
        if (context.env) (context.env as HttpBindings).outgoing.destroy();
        else controller.error(error);
      }
    },
  });
  return context.body(stream, 200, {
    "Content-Type": type,
    "Content-Length": String(stored.bytes),
    "Content-Disposition": `attachment; filename="${name}"`,
  });
}

export function readingRoutes(service: Service): Route[] {
  const { database } = service.store;
  const currentList = approvalsSource(database);
  return [
    route({
      name: "health",
      method: "get",
      path: HUB_PATHS.health,
      summary: "Whether the hub can reach its database",
      answer: shapes.health,
      handle: async ({ context }) =>
        context.json({ status: "ok", queued: await countReleases(database, "queued") }),
    }),
    route({
      name: "getHub",
      method: "get",
      path: HUB_PATHS.info,
      summary: "The hub's keys, engine and upload limit",
      answer: shapes.hubInfo,
      handle: async ({ context }) => context.json(await hubInfo(service)),
    }),
    route({
      name: "getApprovals",
      method: "get",
      path: HUB_PATHS.approvals,
      summary: "The signed list of approved and revoked releases",
      answer: approvals,
      statuses: { 200: "The list.", 304: "It is still the one whose ETag was sent." },
      async handle({ context }) {
        const { sequence, json } = await currentList();
        return context.body(json, 200, { ...JSON_TYPE, ETag: `"${sequence}"` });
      },
    }),
    route({
      name: "search",
      method: "get",
      path: HUB_PATHS.mods,
      summary: "Search or browse the approved mods",
      query: searchQuery,
      answer: shapes.searchPage,
      handle: async ({ context, query: { q = "", after, limit = DEFAULT_PAGE_SIZE } }) =>
        context.json(await searchMods(database, q, after, limit)),
    }),
    route({
      name: "getMod",
      method: "get",
      path: HUB_PATHS.mod(":id"),
      summary: "A mod's owner and releases",
      answer: shapes.modListing,
      handle: async ({ context, params }) => context.json(await modListing(database, params.id)),
    }),
    route({
      name: "getRelease",
      method: "get",
      path: HUB_PATHS.release(":id", ":version"),
      summary: "One release",
      answer: shapes.release,
      handle: async ({ context, params: { id, version } }) =>
        context.json(await requireRelease(database, id, version)),
    }),
    route({
      name: "getReport",
      method: "get",
      path: HUB_PATHS.report(":id", ":version"),
      summary: "The report of a release's audit, as `modyard audit --json` prints it",
      answer: Type.Object({ verdict: Type.Enum(["pass", "fail"]) }),
      refusals: ["erased"],
      async handle({ context, params: { id, version } }) {
        const release = await requireRelease(database, id, version);
        refuseErased(release);
        return context.body(await reportText(database, release), 200, JSON_TYPE);
      },
    }),
    route({
      name: "getRecording",
      method: "get",
      path: HUB_PATHS.recording(":id", ":version", ":name"),
      summary: "A recording that a report names",
      token: "unless-listed",
      answer: "application/octet-stream",
      refusals: ["erased"],
      async handle({ context, params: { id, version, name }, isModerator }) {
        const release = await requireRelease(database, id, version);
        checkReadable(release, isModerator);
        const recording = await findRecording(database, release.hash, name);
        return download(service, context, recording, { type: "application/octet-stream", name });
      },
    }),
    route({
      name: "getBlob",
      method: "get",
      path: HUB_PATHS.blob(":hash"),
      summary: "A release's zip, by its package hash or the zip's own",
      token: "unless-listed",
      answer: "application/zip",
      refusals: ["erased"],
      async handle({ context, params, isModerator }) {
        const release = await releaseByHash(database, params.hash);
        checkReadable(release, isModerator);
        const name = `${release.id}-${release.version}.zip`;
        return download(service, context, release, { type: "application/zip", name });
      },
    }),
  ];
}
