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

function progress(label: string, fraction: number): void {
  send({ kind: "progress", label, fraction });
}

let calls: object = {
  ...simulationCalls(progress),
  async becomeGuest() {
    const { hostedCalls } = await import("../hosted/worker/hosted-calls.ts");
    calls = hostedCalls(progress);
  },
};

self.addEventListener("message", async ({ data: { id, name, args } }: MessageEvent<Request>) => {
  try {
    send({ kind: "reply", id, value: await Reflect.apply(Reflect.get(calls, name), calls, args) });
  } catch (error) {
    fail(error);
  }
});
