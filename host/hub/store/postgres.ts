import pg from "pg";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { type Log, logError } from "../log.ts";
import type { Database, Sql } from "./database.ts";

const CONNECT_TIMEOUT_MS = 10_000;
/** A hub whose machine has gone must not hold its locks for ever. */
const IDLE_TRANSACTION_MS = 60_000;
/** Any number will do that no other program on the server takes. This is "yard" in ASCII. */
const EXCLUSIVE_LOCK = 0x79617264;

function sqlOver(client: pg.Pool | pg.PoolClient): Sql {
  return {
    async query(text, values) {
      const results = [await client.query(text, values)].flat();
      return results[results.length - 1].rows;
    },
  };
}

async function transaction<T>(pool: pg.Pool, work: (sql: Sql) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  let isBroken = false;
  try {
    await client.query("BEGIN");
    const result = await work(sqlOver(client));
    // After an error that was swallowed, COMMIT succeeds but rolls back.
    const { command } = await client.query("COMMIT");
    if (command !== "COMMIT") throw new Error("The transaction was rolled back.");
    return result;
  } catch (error) {
    await client.query("ROLLBACK").catch(() => {
      isBroken = true;
    });
    throw error;
  } finally {
    client.release(isBroken);
  }
}

/** The address holds a password, so it is never quoted. */
function unusable(cause: string): InputError {
  const message = `cannot use this database: ${cause}. Check the address, or unset it to use the embedded database.`;
  return new InputError([fileError("DATABASE_URL", "bad-database", message)]);
}

/** Throws InputError. */
export async function connectPostgres(url: string, log: Log): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(url)) throw unusable('its address must start with "postgres://"');
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "modyard-hub",
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    idle_in_transaction_session_timeout: IDLE_TRANSACTION_MS,
    keepAlive: true,
  });
  // Unheard, a lost connection would end the process. The pool hears only those that are idle.
  pool.on("connect", (client) => client.on("error", (e) => logError(log, "database-lost", e)));
  pool.on("error", () => {});
  try {
    await pool.query("SELECT 1");
  } catch (error) {
    await pool.end();
    const { message, code } = error as NodeJS.ErrnoException;
    throw unusable(message || String(code));
  }
  return {
    ...sqlOver(pool),
    transaction: (work) => transaction(pool, work),
    exclusively: (work) =>
      transaction(pool, async (sql) => {
        await sql.query(`SELECT pg_advisory_xact_lock(${EXCLUSIVE_LOCK})`);
        return work();
      }),
    close: () => pool.end(),
  };
}
