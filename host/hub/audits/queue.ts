// pg-boss hands each job to one worker. Version 10 has no heartbeat, so it would notice a dead worker
// only after the longest time that an audit may take. A worker therefore renews a short lease on the
// release's row, and the lease is also what entitles it to record the verdict.
import { randomUUID } from "node:crypto";
import PgBoss from "pg-boss";
import type { Audit } from "../../audit/request.ts";
import type { HubRelease } from "../../packages/hub/api.ts";
import type { Database, Sql } from "../store/database.ts";
import { RELEASE_COLUMNS, type ReleaseRow, releaseOf } from "../store/releases.ts";
import { putAudit } from "../store/reports.ts";

const QUEUE = "audit";
/** Attempts are counted on the release, so that the last one can end in a verdict. */
const NEVER_GIVE_UP = 1_000_000;

/** A release that one worker has taken to audit. */
export interface Claim {
  release: HubRelease;
  /** From 1. */
  attempt: number;
  lease: string;
}

/** Makes a call of pg-boss part of our transaction. */
function within(sql: Sql): { db: PgBoss.Db } {
  return { db: { executeSql: async (text, values) => ({ rows: await sql.query(text, values) }) } };
}

export class AuditQueue {
  readonly #database: Database;
  readonly #boss: PgBoss;
  /** Tells this process's workers of a new job sooner than they would look. */
  readonly arrivals = new EventTarget();

  private constructor(database: Database) {
    this.#database = database;
    // Unsupervised it has no timers, and never expires or archives a job behind our back.
    this.#boss = new PgBoss({
      ...within(database),
      schema: "hub_queue",
      supervise: false,
      schedule: false,
    });
  }

  static async open(database: Database): Promise<AuditQueue> {
    const queue = new AuditQueue(database);
    // pg-boss's own lock does not always let two processes set up an empty database at once.
    await database.exclusively(async () => {
      await queue.#boss.start();
      await queue.#boss.createQueue(QUEUE, { name: QUEUE, retryLimit: NEVER_GIVE_UP });
    });
    return queue;
  }

  /** In the caller's transaction, so that a release is never queued without its job. */
  async add(sql: Sql, hash: string): Promise<void> {
    const job = await this.#boss.send(QUEUE, { hash }, within(sql));
    if (!job) throw new Error("The audit queue did not take the job.");
    await sql.query("UPDATE hub.releases SET job = $2, attempts = 0 WHERE hash = $1", [hash, job]);
  }

  /** Call it once the transaction of `add` has committed. */
  announce(): void {
    this.arrivals.dispatchEvent(new Event("job"));
  }

  claim(leaseSeconds: number): Promise<Claim | undefined> {
    return this.#database.transaction(async (sql) => {
      const options = { ...within(sql), ignoreStartAfter: true };
      const [job] = await this.#boss.fetch<{ hash: string }>(QUEUE, options);
      if (!job) return undefined;
      const lease = randomUUID();
      const [row] = await sql.query<ReleaseRow & { attempts: number }>(
        `UPDATE hub.releases
         SET attempts = attempts + 1, lease = $3, lease_ends = now() + make_interval(secs => $4)
         WHERE hash = $1 AND job = $2 RETURNING ${RELEASE_COLUMNS}, attempts`,
        [job.data.hash, job.id, lease, leaseSeconds],
      );
      if (row) return { release: releaseOf(row), attempt: row.attempts, lease };
      await this.#boss.deleteJob(QUEUE, job.id, within(sql));
      return undefined;
    });
  }

  /** False if the lease has been lost. */
  async renew({ release, lease }: Claim, leaseSeconds: number): Promise<boolean> {
    const rows = await this.#database.query(
      `UPDATE hub.releases SET lease_ends = now() + make_interval(secs => $3)
       WHERE hash = $1 AND lease = $2 RETURNING hash`,
      [release.hash, lease, leaseSeconds],
    );
    return rows.length > 0;
  }

  /** Records the verdict, unless the lease has been lost. Says whether it did. */
  finish({ release, lease }: Claim, audit: Audit): Promise<boolean> {
    return this.#database.transaction(async (sql) => {
      const [row] = await sql.query<{ job: string }>(
        `UPDATE hub.releases SET state = $3, changed = now(), lease = NULL, lease_ends = NULL
         WHERE hash = $1 AND lease = $2 RETURNING job`,
        [release.hash, lease, audit.report.verdict === "pass" ? "pending" : "failed"],
      );
      if (!row) return false;
      await putAudit(sql, release.hash, audit);
      await this.#boss.deleteJob(QUEUE, row.job, within(sql));
      return true;
    });
  }

  /** For a worker that is stopping. The attempt is not counted. */
  async giveBack({ release, lease }: Claim): Promise<void> {
    await this.#retry("hash = $2 AND lease = $3", [1, release.hash, lease]);
  }

  /** Queues again what dead workers had taken, and gives those releases. */
  reclaim(): Promise<{ id: string; version: string }[]> {
    return this.#retry("lease_ends < now()", [0]);
  }

  async endEveryLease(): Promise<void> {
    await this.#database.query(
      "UPDATE hub.releases SET lease_ends = '-infinity' WHERE lease_ends IS NOT NULL",
    );
  }

  /** The first value is how many attempts to forgive. */
  #retry(where: string, values: unknown[]): Promise<{ id: string; version: string }[]> {
    return this.#database.transaction(async (sql) => {
      const rows = await sql.query<{ id: string; version: string; job: string }>(
        `UPDATE hub.releases SET lease = NULL, lease_ends = NULL, attempts = attempts - $1
         WHERE ${where} RETURNING id, version, job`,
        values,
      );
      for (const { job } of rows) await this.#boss.fail(QUEUE, job, {}, within(sql));
      return rows;
    });
  }
}
