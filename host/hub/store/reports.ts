// What each release's audit left.
import type { Audit } from "../../audit/request.ts";
import type { HubRelease } from "../../packages/hub/api.ts";
import { Refusal } from "../refusal.ts";
import { deleteBlob, putBlob, type StoredBlob } from "./blobs.ts";
import type { Sql } from "./database.ts";

export async function putAudit(sql: Sql, hash: string, audit: Audit): Promise<void> {
  const report = JSON.stringify(audit.report);
  await sql.query("UPDATE hub.releases SET report = $2 WHERE hash = $1", [hash, report]);
  for (const [name, recording] of audit.recordings) {
    const { blob, bytes } = await putBlob(sql, recording);
    await sql.query("INSERT INTO hub.recordings VALUES ($1, $2, $3, $4)", [
      hash,
      name,
      blob,
      bytes,
    ]);
  }
}

export async function deleteAudit(sql: Sql, hash: string): Promise<void> {
  await sql.query("UPDATE hub.releases SET report = NULL WHERE hash = $1", [hash]);
  const recordings = await sql.query<{ blob: string; isLast: boolean }>(
    `DELETE FROM hub.recordings AS own WHERE release = $1
     RETURNING blob, NOT EXISTS (
       SELECT FROM hub.recordings WHERE blob = own.blob AND release <> $1
     ) AS "isLast"`,
    [hash],
  );
  for (const { blob, isLast } of recordings) if (isLast) await deleteBlob(sql, blob);
}

/** As JSON. */
export async function reportText(sql: Sql, { id, version, hash }: HubRelease): Promise<string> {
  const [{ report }] = await sql.query<{ report: string | null }>(
    "SELECT report FROM hub.releases WHERE hash = $1",
    [hash],
  );
  if (report !== null) return report;
  throw new Refusal("not-found", `"${id}" ${version} has no report yet: it waits for its audit.`);
}

export async function findRecording(sql: Sql, hash: string, name: string): Promise<StoredBlob> {
  const [recording] = await sql.query<StoredBlob>(
    "SELECT blob, bytes FROM hub.recordings WHERE release = $1 AND name = $2",
    [hash, name],
  );
  if (!recording) throw new Refusal("not-found", `its audit left no recording "${name}".`);
  return recording;
}
