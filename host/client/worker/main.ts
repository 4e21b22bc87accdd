// The worker's entry: it answers the page's calls.
import type { Request, WorkerMessage } from "../protocol.ts";
import { simulationCalls } from "./simulation.ts";

function send(message: WorkerMessage): void {
  self.postMessage(message);
}

function fail(error: unknown): void {
  console.error(error);
  send({ kind: "failure", message: error instanceof Error ? error.message : String(error) });
}

const calls = simulationCalls((label, fraction) => send({ kind: "progress", label, fraction }));

self.addEventListener("message", async ({ data: { id, name, args } }: MessageEvent<Request>) => {
  try {
    send({ kind: "reply", id, value: await Reflect.apply(calls[name], calls, args) });
  } catch (error) {
    fail(error);
  }
});
