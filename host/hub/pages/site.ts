// The pages know a hub only through its API, so they can show and do nothing that it would refuse.
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { AuditReport } from "../../audit/report.ts";
import {
  HUB_PATHS,
  type HubRelease,
  type ModListing,
  type RefusalBody,
} from "../../packages/hub/api.ts";
import { bestApproved, isListed } from "../store/releases.ts";
import type { ModView } from "./mod-page.ts";

export interface Site {
  api(path: string, init?: RequestInit): Response | Promise<Response>;
  /** The moderators'. */
  token: string;
  isBundled(id: string): boolean;
  isBehindProxy: boolean;
}

/** Throws the API's refusal. */
export async function succeed(site: Site, path: string, init?: RequestInit): Promise<Response> {
  const response = await site.api(path, init);
  if (response.ok) return response;
  const { message }: RefusalBody = await response.json();
  throw new HTTPException(response.status as ContentfulStatusCode, { message });
}

export async function ask<Answer>(site: Site, path: string, init?: RequestInit): Promise<Answer> {
  return (await succeed(site, path, init)).json();
}

/** A page's own path parameters, fit to go into a path of the API. */
export function pathParts({ req }: Context): Record<string, string> {
  const parts = Object.entries<string>(req.param());
  return Object.fromEntries(parts.map(([name, value]) => [name, encodeURIComponent(value)]));
}

/** As this reader reached it. */
export function ownAddress({ isBehindProxy }: Site, { req }: Context): string {
  const url = new URL(req.url);
  if (isBehindProxy && req.header("x-forwarded-proto") === "https") url.protocol = "https:";
  return url.origin;
}

function foremost(releases: HubRelease[]): HubRelease | undefined {
  return bestApproved(releases) ?? releases.find(isListed) ?? releases.at(0);
}

export async function modView(
  site: Site,
  context: Context,
  isModerator: boolean,
): Promise<ModView> {
  const { id, version } = pathParts(context);
  const listing = await ask<ModListing>(site, HUB_PATHS.mod(id));
  const release = version
    ? await ask<HubRelease>(site, HUB_PATHS.release(id, version))
    : foremost(listing.releases);
  if (!release) throw new HTTPException(404, { message: `"${listing.id}" has no versions yet.` });
  const hasReport = release.state !== "queued" && !release.erased;
  const report = hasReport
    ? await ask<AuditReport>(site, HUB_PATHS.report(id, release.version))
    : undefined;
  const { isBundled } = site;
  return { listing, release, report, address: ownAddress(site, context), isBundled, isModerator };
}
