import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { forkModule } from "../../disk/fork-module.ts";
import { Refusal } from "../refusal.ts";
import type { Inspection } from "./inspect.ts";

const HEAP_MB = 1024;
const TIME_LIMIT_MS = 120_000;

/** It is given one upload at a time. */
export interface Inspector {
  inspect(zip: Uint8Array): Promise<Inspection>;
  close(): void;
}

/** Inspects in a process of its own, so that no upload can stall the hub or exhaust its memory. */
export class ChildInspector implements Inspector {
  #child?: ChildProcess;

  async inspect(zip: Uint8Array): Promise<Inspection> {
    if (!this.#child?.connected) {
      this.#child = forkModule(new URL("./inspector-main", import.meta.url), [], HEAP_MB);
      this.#child.stdout?.resume();
      this.#child.stderr?.resume();
    }
    const child = this.#child;
    const done = new AbortController();
    const timer = setTimeout(() => child.kill("SIGKILL"), TIME_LIMIT_MS);
    try {
      child.send(zip, () => {});
      const answer = once(child, "message", done);
      const [inspection] = await Promise.race([answer, once(child, "exit", done).then(() => [])]);
      if (inspection) return inspection;
      // It has ended, though it may still look connected.
      this.#child = undefined;
      const message = "the hub could not read this upload in the time and memory that it allows.";
      throw new Refusal("invalid-package", message);
    } finally {
      clearTimeout(timer);
      done.abort();
    }
  }

  close(): void {
    this.#child?.kill("SIGKILL");
  }
}
