// What a publisher's key allows.
import { keyRotation } from "../../../kernel/formats/schemas/approvals.ts";
import { HUB_PATHS } from "../../packages/hub/api.ts";
import * as shapes from "../../packages/hub/shapes.ts";
import { rotateOwner } from "../store/names.ts";
import { modListing } from "../store/releases.ts";
import { acceptUpload } from "../uploads/accept.ts";
import { Spool } from "../uploads/spool.ts";
import { type Route, route, type Service } from "./route.ts";
import { senderOf } from "./sender.ts";

export function publishingRoutes(service: Service): Route[] {
  const { store, limits, inspector, log } = service;
  const spool = new Spool(limits);
  return [
    route({
      name: "publish",
      method: "post",
      path: HUB_PATHS.mods,
      summary: "Upload a signed package",
      body: "application/zip",
      answer: shapes.release,
      statuses: { 200: "The hub had this package already.", 201: "It is stored and queued." },
      refusals: [
        "name-taken",
        "reserved-name",
        "version-exists",
        "limit-reached",
        "invalid-package",
        "unsigned",
        "unmet-dependency",
        "busy",
      ],
      async handle({ context }) {
        const sender = senderOf(service, context);
        const { release, isNew } = await spool.receive(context.req.raw, sender, async (zip) => {
          const inspection = await inspector.inspect(zip);
          // Packed anew, it may have grown.
          if ("zip" in inspection) spool.checkSize(inspection.zip.length);
          return acceptUpload(store, inspection, limits.maxQueued);
        });
        const { id, version, hash, signer } = release;
        if (isNew) log("info", "upload", { id, version, hash, signer });
        return context.json(release, isNew ? 201 : 200);
      },
    }),
    route({
      name: "rotateOwner",
      method: "post",
      path: HUB_PATHS.rotations(":id"),
      summary: "Hand a mod's name from its owner's key to a new one",
      body: keyRotation,
      answer: shapes.modListing,
      refusals: ["name-taken", "bad-rotation"],
      async handle({ context, params: { id }, body }) {
        await rotateOwner(store.database, id, body);
        log("info", "owner-rotated", { id, owner: body.to });
        return context.json(await modListing(store.database, id));
      },
    }),
  ];
}
