import type { Calls, Request, WorkerMessage } from "../protocol.ts";

export interface LinkListener {
  progress(label: string, fraction: number): void;
  failure(message: string): void;
}

/** The page's end of the worker. After a failure, the call that failed never returns. */
export class SimulationLink {
  readonly #worker = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" });
  readonly #waiting = new Map<number, (value: never) => void>();
  #nextId = 0;

  constructor(on: LinkListener) {
    this.#worker.addEventListener("error", ({ message }) => {
      on.failure(message ?? "The simulation could not be started.");
    });
    this.#worker.addEventListener("message", ({ data }: MessageEvent<WorkerMessage>) => {
      if (data.kind === "progress") on.progress(data.label, data.fraction);
      else if (data.kind === "failure") on.failure(data.message);
      else {
        this.#waiting.get(data.id)?.(data.value as never);
        this.#waiting.delete(data.id);
      }
    });
  }

  call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    const request: Request = { id: this.#nextId++, name, args };
    this.#worker.postMessage(request);
    return new Promise((resolve) => this.#waiting.set(request.id, resolve));
  }

  close(): void {
    this.#worker.terminate();
  }
}
