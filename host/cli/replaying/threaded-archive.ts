import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { INSTALL_ROOT } from "../../disk/install-root.ts";
import type { Archive } from "../../runtime/recording/archive.ts";
import { archiveAt } from "../../runtime/recording/archive-link.ts";

/** Always the built file, because a thread cannot start from TypeScript. */
const ENTRY = join(INSTALL_ROOT, "dist", "host", "cli", "replaying", "archive-thread.js");

/** Its thread keeps the process alive until it is closed. */
export function threadedArchive(): Archive & { close(): Promise<unknown> } {
  const thread = new Worker(ENTRY, { execArgv: [] });
  const archive = archiveAt({
    send: (message, transfer) => thread.postMessage(message, transfer),
    listen: (onMessage) => thread.on("message", onMessage),
  });
  return { ...archive, close: () => thread.terminate() };
}
