// The audit may never give its thread back, so another thread holds the process to its caps.
import { Worker } from "node:worker_threads";
import type { Orders } from "./protocol.ts";

// As text, because a thread cannot start from TypeScript.
const GUARD = `
  const { writeSync } = require("node:fs");
  const { parentPid, cpuSeconds, memoryMB } = require("node:worker_threads").workerData;

  function end(lastWord) {
    try {
      writeSync(1, lastWord);
    } finally {
      process.kill(process.pid, "SIGKILL");
    }
  }

  setInterval(() => {
    const { user, system } = process.cpuUsage();
    if (process.ppid !== parentPid) end("");
    if (process.memoryUsage.rss() > memoryMB * 1024 * 1024) end("out-of-memory");
    if (user + system > cpuSeconds * 1e6) end("out-of-time");
  }, 25);
`;

/**
 * Kills this process when it passes a cap, or its parent has gone. Its last word, on standard
 * output, says which cap.
 */
export function startGuard(orders: Orders): void {
  new Worker(GUARD, { eval: true, execArgv: [], workerData: orders }).unref();
}
