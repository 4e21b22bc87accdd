// The entry of the thread that diffs and compresses keyframes.
import { type MessagePort, parentPort } from "node:worker_threads";
import { serveArchive } from "../../runtime/recording/archive-link.ts";

const port = parentPort as MessagePort;

serveArchive({
  send: (message, transfer) => port.postMessage(message, transfer),
  listen: (onMessage) => port.on("message", onMessage),
});
