import { setMaxListeners } from "node:events";
import { auditPackage } from "../../audit/audit-package.ts";
import { conclude } from "../../audit/conclude.ts";
import type { Audit, AuditRequest } from "../../audit/request.ts";
import type { HubRelease } from "../../packages/hub/api.ts";
import { DEFAULT_LIMITS, MAX_AUDIT_ATTEMPTS } from "../limits.ts";
import { type Log, logError } from "../log.ts";
import type { Store } from "../open-store.ts";
import { auditRequestFor } from "./dependencies.ts";
import type { Claim } from "./queue.ts";

const POLL_MS = 1000;
const RENEWALS_PER_LEASE = 4;

export interface WorkerOptions {
  /** How many audits run at once. */
  count: number;
  log: Log;
  leaseSeconds?: number;
  audit?(request: AuditRequest, options: { signal: AbortSignal }): Promise<Audit>;
}

function neverFinished({ id, version, hash, manifest }: HubRelease): Audit {
  const cause = `its audit was started ${MAX_AUDIT_ATTEMPTS} times, and never ended in a report`;
  const message = `${cause}. If \`modyard audit\` passes it, ask a moderator to audit it again.`;
  const report = conclude({
    package: { id, version, hash, title: manifest.title },
    findings: [{ severity: "error", code: "never-finished", message, isWallClock: true }],
  });
  return { report, recordings: new Map() };
}

/** Its timer is all that keeps a worker's process alive while the database is down. */
function nextJobOrPoll(arrivals: EventTarget): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      arrivals.removeEventListener("job", wake);
      resolve();
    };
    const timer = setTimeout(wake, POLL_MS);
    arrivals.addEventListener("job", wake);
  });
}

/** Audits queued releases, from the time it is made until it is stopped. */
export class Workers {
  readonly #store: Store;
  readonly #options: Required<WorkerOptions>;
  readonly #stopping = new AbortController();
  readonly #loops: Promise<void>[];

  constructor(store: Store, options: WorkerOptions) {
    const { leaseSeconds = DEFAULT_LIMITS.leaseSeconds, audit = auditPackage } = options;
    this.#store = store;
    this.#options = { ...options, leaseSeconds, audit };
    setMaxListeners(0, this.#stopping.signal, store.queue.arrivals);
    this.#loops = Array.from({ length: options.count }, () => this.#work());
  }

  /** Ends the audits that are running, and puts them back in the queue. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    this.#store.queue.announce();
    await Promise.all(this.#loops);
  }

  async #work(): Promise<void> {
    const { queue } = this.#store;
    const { log, leaseSeconds } = this.#options;
    while (!this.#stopping.signal.aborted) {
      // Made first, so that it hears of a job that arrives while the queue is being looked at.
      const pause = nextJobOrPoll(queue.arrivals);
      try {
        for (const { id, version } of await queue.reclaim()) log("warn", "retry", { id, version });
        const claim = await queue.claim(leaseSeconds);
        await (claim ? this.#attempt(claim) : pause);
      } catch (error) {
        logError(log, "queue-error", error);
        await pause;
      }
    }
  }

  async #attempt(claim: Claim): Promise<void> {
    const { queue } = this.#store;
    const { log, leaseSeconds } = this.#options;
    const about = { id: claim.release.id, version: claim.release.version, attempt: claim.attempt };
    const ended = new AbortController();
    const end = (): void => ended.abort();
    const renew = (): unknown =>
      queue.renew(claim, leaseSeconds).then(
        (isHeld) => isHeld || end(),
        (error) => logError(log, "queue-error", error, about),
      );
    const heartbeat = setInterval(renew, (leaseSeconds * 1000) / RENEWALS_PER_LEASE);
    this.#stopping.signal.addEventListener("abort", end);
    const startedMs = performance.now();
    log("info", "audit", about);
    try {
      this.#stopping.signal.throwIfAborted();
      const audit = await this.#audit(claim, ended.signal);
      const ms = Math.round(performance.now() - startedMs);
      if (await queue.finish(claim, audit)) {
        log("info", "verdict", { ...about, verdict: audit.report.verdict, ms });
      }
    } catch (error) {
      if (this.#stopping.signal.aborted) await queue.giveBack(claim);
      // The lease is left to run out, which spaces the attempts.
      else logError(log, "audit-error", error, about);
    } finally {
      clearInterval(heartbeat);
      this.#stopping.signal.removeEventListener("abort", end);
    }
  }

  async #audit({ release, attempt }: Claim, signal: AbortSignal): Promise<Audit> {
    // It is not even read, in case that is what kills its workers.
    if (attempt > MAX_AUDIT_ATTEMPTS) return neverFinished(release);
    const { database, bundle } = this.#store;
    const request = await auditRequestFor(database, bundle, release);
    const audit = await this.#options.audit(request, { signal });
    // An operator or the system may have killed its process.
    const crash = audit.report.findings.find(({ code }) => code === "crashed");
    if (crash && attempt < MAX_AUDIT_ATTEMPTS) throw new Error(crash.message);
    return audit;
  }
}
