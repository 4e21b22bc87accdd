import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import { archiveAt } from "../../runtime/recording/archive-link.ts";
import { Recorder } from "../../runtime/recording/recorder.ts";

/** A recorder that keeps the last minute, with a worker for its archive. */
export function lastMinuteRecorder(): Recorder {
  const worker = new Worker(new URL("./archive-worker.ts", import.meta.url), { type: "module" });
  const archive = archiveAt({
    send: (message, transfer) => worker.postMessage(message, transfer),
    listen: (onMessage) => worker.addEventListener("message", ({ data }) => onMessage(data)),
  });
  return new Recorder({ archive, keepTicks: 60 * TICKS_PER_SECOND });
}
