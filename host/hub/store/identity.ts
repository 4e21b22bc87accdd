// The hub's key and the number of its approvals list: one row, which all its processes share.
import { type Approval, signApprovals } from "../../packages/hub/approvals.ts";
import { type KeyRotation, signRotation } from "../../packages/hub/key-rotation.ts";
import { generateKey, keyFromSecret, type SigningKey } from "../../packages/signing/keys.ts";
import { MAX_HUB_ROTATIONS } from "../limits.ts";
import { Refusal } from "../refusal.ts";
import type { Database, Sql } from "./database.ts";

interface Identity {
  /** Its first key. */
  hub: string;
  key: string;
  rotations: KeyRotation[];
  sequence: number;
  issued: string;
}

function secretText({ secret }: SigningKey): string {
  return Buffer.from(secret).toString("hex");
}

export async function createIdentity(sql: Sql): Promise<void> {
  const key = generateKey();
  await sql.query(
    "INSERT INTO hub.identity (first_key, secret) VALUES ($1, $2) ON CONFLICT DO NOTHING",
    [key.publicKey, secretText(key)],
  );
}

export async function readIdentity(sql: Sql): Promise<Identity> {
  const [row] = await sql.query<{ hub: string; rotations: string; sequence: number; issued: Date }>(
    "SELECT first_key AS hub, rotations, sequence::float8, issued FROM hub.identity",
  );
  const rotations: KeyRotation[] = JSON.parse(row.rotations);
  const key = rotations.at(-1)?.to ?? row.hub;
  return { ...row, key, rotations, issued: row.issued.toISOString() };
}

async function signingKey(sql: Sql): Promise<SigningKey> {
  const [{ secret }] = await sql.query<{ secret: string }>("SELECT secret FROM hub.identity");
  return keyFromSecret(Buffer.from(secret, "hex"));
}

/** Makes the rest of a transaction the only one that is changing the list. */
export async function lockList(sql: Sql): Promise<void> {
  await sql.query("SELECT FROM hub.identity FOR UPDATE");
}

/** The number is at least the time, so a hub that is restored from a backup overtakes its past. */
export async function advanceList(sql: Sql): Promise<void> {
  await sql.query(`UPDATE hub.identity SET issued = clock_timestamp(),
    sequence = greatest(sequence + 1, extract(epoch FROM clock_timestamp()) * 1000)`);
}

/** The old secret is forgotten. */
export function rotateHubKey(database: Database): Promise<void> {
  return database.transaction(async (sql) => {
    await lockList(sql);
    const { hub, rotations } = await readIdentity(sql);
    if (rotations.length >= MAX_HUB_ROTATIONS) {
      const message = `a hub's key can be rotated at most ${MAX_HUB_ROTATIONS} times.`;
      throw new Refusal("limit-reached", message);
    }
    const next = generateKey();
    rotations.push(signRotation({ hub }, await signingKey(sql), next));
    await sql.query("UPDATE hub.identity SET secret = $1, rotations = $2", [
      secretText(next),
      JSON.stringify(rotations),
    ]);
    await advanceList(sql);
  });
}

interface SignedList {
  sequence: number;
  json: string;
}

function signList(database: Database): Promise<SignedList> {
  return database.transaction(async (sql) => {
    // One snapshot, so that a number always stands for the same list.
    await sql.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    const { hub, sequence, issued, rotations } = await readIdentity(sql);
    const rows = await sql.query<Omit<Approval, "at"> & { at: Date }>(
      `SELECT hash, id, version, signer, state, changed AS at, reason FROM hub.releases
       WHERE state IN ('approved', 'revoked') ORDER BY number`,
    );
    const items = rows.map(({ at, reason, ...rest }) => ({
      ...rest,
      at: at.toISOString(),
      ...(reason && { reason }),
    }));
    const list = { format: 1, kind: "approvals", hub, sequence, issued, rotations, items } as const;
    return { sequence, json: JSON.stringify(signApprovals(list, await signingKey(sql))) };
  });
}

/** Gives the current list, which it signs once for each number. */
export function approvalsSource(database: Database): () => Promise<SignedList> {
  let latest: { sequence: number; list: Promise<SignedList> } | undefined;
  return async () => {
    const { sequence } = await readIdentity(database);
    if (latest?.sequence === sequence) return latest.list;
    const list = signList(database);
    latest = { sequence, list };
    list.catch(() => {
      latest = undefined;
    });
    return list;
  };
}
