// A hub's API, for both its ends. docs/hub.md describes it.
import type { Static } from "typebox";
import type * as shapes from "./shapes.ts";

/**
 * An upload is `queued` until its audit makes it `failed` or `pending`. A moderator then makes it
 * `approved` or `rejected`, and may later make an approved one `revoked`.
 */
export const RELEASE_STATES = [
  "queued",
  "failed",
  "pending",
  "approved",
  "rejected",
  "revoked",
] as const;
export type ReleaseState = (typeof RELEASE_STATES)[number];

export const DECISIONS = ["approve", "reject", "revoke", "reaudit", "erase"] as const;

export type HubInfo = Static<typeof shapes.hubInfo>;
export type HubRelease = Static<typeof shapes.release>;
export type ModListing = Static<typeof shapes.modListing>;
export type SearchPage = Static<typeof shapes.searchPage>;
export type QueuePage = Static<typeof shapes.queuePage>;
export type Decision = Static<typeof shapes.decision>;
/** The body of every answer whose status is 400 or more. */
export type RefusalBody = Static<typeof shapes.refusal>;

export const API = "/api/v1";

function releasePath(id: string, version: string): string {
  return `${API}/mods/${id}/${version}`;
}

/** Ids, versions and hashes hold nothing that a path must escape. Check them first. */
export const HUB_PATHS = {
  health: "/health",
  openApi: `${API}/openapi.json`,
  /** GET: HubInfo. */
  info: `${API}/hub`,
  /** GET: Approvals, for `verifyApprovals`. It names what is approved or revoked, and no more. */
  approvals: `${API}/approvals`,
  /** GET with `q`, `after` and `limit`: SearchPage. POST a signed zip: HubRelease. */
  mods: `${API}/mods`,
  /** GET: ModListing. */
  mod: (id: string): string => `${API}/mods/${id}`,
  /** GET: HubRelease. */
  release: releasePath,
  /** GET: the audit's report. */
  report: (id: string, version: string): string => `${releasePath(id, version)}/report`,
  /** GET: a recording that the report names. */
  recording: (id: string, version: string, name: string): string =>
    `${releasePath(id, version)}/recordings/${name}`,
  /** GET: a zip, by its release's `hash` or `blob`. One that was never approved needs the token. */
  blob: (hash: string): string => `${API}/blobs/${hash}`,
  /** POST a KeyRotation: ModListing. */
  rotations: (id: string): string => `${API}/owners/${id}/rotations`,

  // The rest need "Authorization: Bearer" and the moderators' token.
  /** GET with `state`, `after` and `limit`: QueuePage. */
  queue: `${API}/moderation/queue`,
  /** POST a Decision: HubRelease. */
  decision: (id: string, version: string): string => `${API}/moderation/mods/${id}/${version}`,
  /** PUT `{owner}`: ModListing. */
  owner: (id: string): string => `${API}/moderation/owners/${id}`,
  /** POST: HubInfo. */
  hubRotations: `${API}/moderation/rotations`,
};
