// Files, named by their hash. They are in the database, so that every hub and worker has them and
// one commits with the row that names it, and in parts, so that none is held whole to be served.
import { createHash, type Hash } from "node:crypto";
import type { Sql } from "./database.ts";

const PART_BYTES = 256 * 1024;

export interface StoredBlob {
  blob: string;
  bytes: number;
}

function nameOf(hash: Hash): string {
  return `sha256:${hash.digest("hex")}`;
}

export function blobOf(data: Uint8Array): StoredBlob {
  return { blob: nameOf(createHash("sha256").update(data)), bytes: data.length };
}

/** Storing a blob again mends any part of it that is damaged. */
export async function putBlob(sql: Sql, data: Uint8Array): Promise<StoredBlob> {
  const stored = blobOf(data);
  const buffer = Buffer.from(data.buffer, data.byteOffset, data.length);
  for (let start = 0; start < data.length; start += PART_BYTES) {
    // As base64, because PGlite turns bytes into text one at a time.
    await sql.query(
      `INSERT INTO hub.blobs VALUES ($1, $2, decode($3, 'base64'))
       ON CONFLICT (hash, part) DO UPDATE SET data = excluded.data WHERE blobs.data <> excluded.data`,
      [stored.blob, start / PART_BYTES, buffer.toString("base64", start, start + PART_BYTES)],
    );
  }
  return stored;
}

/** Throws before the last part if the blob does not match its name. */
export async function* blobParts(sql: Sql, { blob, bytes }: StoredBlob): AsyncGenerator<Buffer> {
  const hash = createHash("sha256");
  const count = Math.ceil(bytes / PART_BYTES);
  for (let part = 0; part < count; part++) {
    const [row] = await sql.query<{ data: string }>(
      "SELECT encode(data, 'base64') AS data FROM hub.blobs WHERE hash = $1 AND part = $2",
      [blob, part],
    );
    const data = Buffer.from(row?.data ?? "", "base64");
    hash.update(data);
    if (!row || (part === count - 1 && nameOf(hash) !== blob)) {
      throw new Error(`The stored file ${blob} is damaged. Publishing its package again mends it.`);
    }
    yield data;
  }
}

export async function readBlob(sql: Sql, stored: StoredBlob): Promise<Uint8Array> {
  const parts: Buffer[] = [];
  for await (const part of blobParts(sql, stored)) parts.push(part);
  return Buffer.concat(parts);
}

export async function deleteBlob(sql: Sql, blob: string): Promise<void> {
  await sql.query("DELETE FROM hub.blobs WHERE hash = $1", [blob]);
}
