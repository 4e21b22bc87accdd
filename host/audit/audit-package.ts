import type { Readable } from "node:stream";
import { withCommas } from "../../kernel/formats/figures.ts";
import { forkModule } from "../disk/fork-module.ts";
import { type Caps, type ChildMessage, DEFAULT_CAPS, type Orders } from "./child/protocol.ts";
import { conclude, type Draft } from "./conclude.ts";
import type { Finding } from "./report.ts";
import type { Audit, AuditRequest } from "./request.ts";

export interface AuditOptions extends Partial<Caps> {
  signal?: AbortSignal;
}

const ENTRY = new URL("./child/main", import.meta.url);
const KEPT_CHARACTERS = 16_384;

/** How a child ended, and what it had said. */
interface Ending {
  audit?: Audit;
  progress?: { doing: string; draft: Draft };
  lastWord: string;
  stderr: string;
  isLate: boolean;
}

async function startOf(stream: Readable): Promise<string> {
  let text = "";
  for await (const chunk of stream) if (text.length < KEPT_CHARACTERS) text += chunk;
  return text;
}

async function runChild(request: AuditRequest, caps: Caps, signal?: AbortSignal): Promise<Ending> {
  const orders: Orders = { ...caps, parentPid: process.pid };
  // The heap may pass the guard's cap, so that it is the guard that finds the process too large.
  const child = forkModule(ENTRY, [JSON.stringify(orders)], 2 * caps.memoryMB);
  const heard: Pick<Ending, "audit" | "progress" | "isLate"> = { isLate: false };
  const kill = (): boolean => child.kill("SIGKILL");
  const closed = new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
  const timer = setTimeout(() => {
    heard.isLate = kill();
  }, caps.wallSeconds * 1000);
  signal?.addEventListener("abort", kill);
  child.on("message", (message: ChildMessage) => {
    if (message.kind === "done") heard.audit = message.audit;
    else heard.progress = message;
  });
  try {
    // If this fails the child has ended, and how it ended says more.
    child.send(request, () => {});
    const streams = [child.stdout, child.stderr] as Readable[];
    const [[lastWord, stderr]] = await Promise.all([Promise.all(streams.map(startOf)), closed]);
    return { ...heard, lastWord, stderr };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", kill);
  }
}

function findingOn({ progress, lastWord, stderr, isLate }: Ending, caps: Caps): Finding {
  const stopped = `the audit was stopped while ${progress?.doing ?? "starting"}`;
  const overCap = (code: string, cause: string): Finding => {
    return { severity: "error", code, message: `${stopped}: ${cause}`, isWallClock: true };
  };
  if (lastWord === "out-of-memory" || stderr.includes("heap out of memory")) {
    const fix = "Ship smaller documents and colliders, or keep less.";
    const cause = `it took more than ${withCommas(caps.memoryMB)} MB of memory. ${fix}`;
    return overCap("out-of-memory", cause);
  }
  if (lastWord === "out-of-time") {
    const fix = "`modyard run --profile` shows where the mod's time goes.";
    const cause = `it took more than ${caps.cpuSeconds} s of processor time. ${fix}`;
    return overCap("out-of-time", cause);
  }
  if (isLate) {
    const cause = `it had not ended after ${caps.wallSeconds} s. If the machine was busy, try again.`;
    return overCap("out-of-time", cause);
  }
  if (!progress) throw new Error(`The audit's process could not start.\n${stderr}`);
  // Only the error's own line: the rest has this machine's paths.
  const cause = /^\w*Error\b.*$/m.exec(stderr)?.[0] ?? "it was killed";
  return overCap("crashed", `its process ended (${cause}). No package should be able to do that.`);
}

/**
 * Audits a package in a process of its own. Whatever the package does, the result is a report. It
 * rejects only if `signal` aborts or the process cannot start, and never while the process lives.
 */
export async function auditPackage(
  request: AuditRequest,
  { signal, ...options }: AuditOptions = {},
): Promise<Audit> {
  signal?.throwIfAborted();
  const {
    cpuSeconds = DEFAULT_CAPS.cpuSeconds,
    wallSeconds = DEFAULT_CAPS.wallSeconds,
    memoryMB = DEFAULT_CAPS.memoryMB,
  } = options;
  const caps = { cpuSeconds, wallSeconds, memoryMB };
  const ending = await runChild(request, caps, signal);
  signal?.throwIfAborted();
  if (ending.audit) return ending.audit;
  const draft = ending.progress?.draft ?? { package: null, findings: [] };
  const findings = [findingOn(ending, caps), ...draft.findings];
  return { report: conclude({ ...draft, findings }), recordings: new Map() };
}
