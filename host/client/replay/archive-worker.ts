// The entry of the worker that diffs and compresses keyframes.
import { serveArchive } from "../../runtime/recording/archive-link.ts";

serveArchive({
  send: (message, transfer) => self.postMessage(message, { transfer }),
  listen: (onMessage) => self.addEventListener("message", ({ data }) => onMessage(data)),
});
