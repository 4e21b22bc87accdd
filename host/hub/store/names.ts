// Which key may publish each mod.
import { type KeyRotation, rotationHolds } from "../../packages/hub/key-rotation.ts";
import { Refusal } from "../refusal.ts";
import type { Database, Sql } from "./database.ts";
import { readIdentity } from "./identity.ts";
import { noSuchMod } from "./releases.ts";

interface Name {
  owner: string;
  retired: string[];
}

/** Until the transaction ends, nobody else publishes the mod or changes its owner. */
export async function lockName(sql: Sql, id: string): Promise<Name> {
  const [name] = await sql.query<Name>(
    "SELECT owner, retired_keys AS retired FROM hub.mods WHERE id = $1 FOR NO KEY UPDATE",
    [id],
  );
  if (!name) throw noSuchMod(id);
  return name;
}

/** Binds a free name to `signer`, and locks it. Of two who race, the second waits and is refused. */
export async function claimName(sql: Sql, id: string, signer: string): Promise<void> {
  await sql.query("INSERT INTO hub.mods (id, owner) VALUES ($1, $2) ON CONFLICT DO NOTHING", [
    id,
    signer,
  ]);
  const { owner, retired } = await lockName(sql, id);
  if (owner === signer) return;
  const fix = retired.includes(signer)
    ? "which was retired. Sign it with the new key"
    : "so sign it with that key or give the mod another id";
  const message = `the name "${id}" belongs to the key ${owner}. This package is signed by ${signer}, ${fix}.`;
  throw new Refusal("name-taken", message);
}

async function handOver(sql: Sql, id: string, to: string): Promise<void> {
  await sql.query(
    "UPDATE hub.mods SET retired_keys = retired_keys || owner, owner = $2 WHERE id = $1 AND owner <> $2",
    [id, to],
  );
}

/** The owner's own act. Asking twice does no harm. */
export function rotateOwner(database: Database, id: string, rotation: KeyRotation): Promise<void> {
  return database.transaction(async (sql) => {
    const { hub } = await readIdentity(sql);
    if (!rotationHolds({ hub, mod: id }, rotation)) {
      throw new Refusal("bad-rotation", `both keys must sign for "${id}" on this hub.`);
    }
    const { owner, retired } = await lockName(sql, id);
    if (owner === rotation.to && retired.includes(rotation.from)) return;
    if (owner !== rotation.from) {
      throw new Refusal(
        "name-taken",
        `the name "${id}" belongs to the key ${owner}, not to yours.`,
      );
    }
    // Otherwise an old rotation could be sent again.
    if (rotation.to === owner || retired.includes(rotation.to)) {
      const message = `"${id}" has had that key already. Make a new one with \`modyard keygen\`.`;
      throw new Refusal("bad-rotation", message);
    }
    await handOver(sql, id, rotation.to);
  });
}

/** A moderator's act, for a key that is lost or stolen. */
export function assignOwner(database: Database, id: string, owner: string): Promise<void> {
  return database.transaction(async (sql) => {
    await lockName(sql, id);
    await handOver(sql, id, owner);
  });
}
