// Reading mods and their releases, as the API gives them.
import prerelease from "semver/functions/prerelease.js";
import rcompare from "semver/functions/rcompare.js";
import type { HubRelease, ModListing, QueuePage, ReleaseState } from "../../packages/hub/api.ts";
import { Refusal } from "../refusal.ts";
import type { Sql } from "./database.ts";

export interface ReleaseRow
  extends Omit<HubRelease, "reason" | "erased" | "uploaded" | "changed" | "manifest"> {
  reason: string | null;
  erased: boolean;
  uploaded: Date;
  changed: Date;
  manifest: string;
}

/** Of `hub.releases`. */
export const RELEASE_COLUMNS = `releases.id, version, hash, blob, bytes, signer, state, reason,
  erased, uploaded, changed, manifest`;

export function releaseOf(row: ReleaseRow): HubRelease {
  const { id, version, hash, blob, bytes, signer, state, reason, erased } = row;
  return {
    ...{ id, version, hash, blob, bytes, signer, state },
    ...(reason !== null && { reason }),
    ...(erased && { erased }),
    uploaded: row.uploaded.toISOString(),
    changed: row.changed.toISOString(),
    manifest: JSON.parse(row.manifest),
  };
}

/** Whether it is approved, or ever was. */
export function isListed({ state }: HubRelease): boolean {
  return state === "approved" || state === "revoked";
}

/** Of a mod's releases, highest first: the one that `add` would choose, or else a pre-release. */
export function bestApproved(releases: readonly HubRelease[]): HubRelease | undefined {
  const approved = releases.filter(({ state }) => state === "approved");
  return approved.find(({ version }) => !prerelease(version)) ?? approved.at(0);
}

async function releasesWhere(sql: Sql, where: string, values: unknown[]): Promise<HubRelease[]> {
  const text = `SELECT ${RELEASE_COLUMNS} FROM hub.releases WHERE ${where}`;
  return (await sql.query<ReleaseRow>(text, values)).map(releaseOf);
}

/** The highest version first. */
export async function releasesOfMod(sql: Sql, id: string): Promise<HubRelease[]> {
  const releases = await releasesWhere(sql, "id = $1", [id]);
  return releases.sort((a, b) => rcompare(a.version, b.version));
}

/** Versions that differ only after a "+" are one version, since no range can tell them apart. */
export async function findRelease(
  sql: Sql,
  id: string,
  version: string,
): Promise<HubRelease | undefined> {
  const where = "id = $1 AND split_part(version, '+', 1) = split_part($2, '+', 1)";
  return (await releasesWhere(sql, where, [id, version]))[0];
}

export async function requireRelease(sql: Sql, id: string, version: string): Promise<HubRelease> {
  const release = await findRelease(sql, id, version);
  if (!release) throw new Refusal("not-found", `this hub has no "${id}" ${version}.`);
  return release;
}

/** By its package hash, or its zip's. */
export async function releaseByHash(sql: Sql, hash: string): Promise<HubRelease> {
  const [release] = await releasesWhere(sql, "hash = $1 OR blob = $1", [hash]);
  if (!release) throw new Refusal("not-found", `this hub has no package ${hash}.`);
  return release;
}

export function noSuchMod(id: string): Refusal {
  return new Refusal("not-found", `this hub has no mod "${id}".`);
}

export async function modListing(sql: Sql, id: string): Promise<ModListing> {
  const [mod] = await sql.query<{ owner: string }>("SELECT owner FROM hub.mods WHERE id = $1", [
    id,
  ]);
  if (!mod) throw noSuchMod(id);
  return { id, owner: mod.owner, releases: await releasesOfMod(sql, id) };
}

/** `rows` holds one more than the page, if there is more. */
export function pageOf<Row extends ReleaseRow>(
  rows: Row[],
  limit: number,
  keyOf: (row: Row) => string,
): { releases: HubRelease[]; next?: string } {
  const releases = rows.slice(0, limit).map(releaseOf);
  return rows.length > limit ? { releases, next: keyOf(rows[limit - 1]) } : { releases };
}

export async function releasesInState(
  sql: Sql,
  state: ReleaseState,
  after: number,
  limit: number,
): Promise<QueuePage> {
  const rows = await sql.query<ReleaseRow & { number: number }>(
    `SELECT ${RELEASE_COLUMNS}, number FROM hub.releases
     WHERE state = $1 AND number > $2 ORDER BY number LIMIT $3`,
    [state, after, limit + 1],
  );
  return pageOf(rows, limit, ({ number }) => String(number));
}

export async function countReleases(sql: Sql, ...states: ReleaseState[]): Promise<number> {
  const [{ count }] = await sql.query<{ count: number }>(
    "SELECT count(*)::integer AS count FROM hub.releases WHERE state = ANY($1)",
    [states],
  );
  return count;
}
