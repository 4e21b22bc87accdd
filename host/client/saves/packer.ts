import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { Sections } from "../../runtime/stored/container.ts";

const NO_WORKER = "the part of the game that writes saves did not load. Reload the page.";

/** Compresses saves on another thread. It is started early, while the server is surely there. */
export class Packer {
  readonly #worker = new Worker(new URL("./pack-worker.ts", import.meta.url), { type: "module" });
  readonly #waiting: ((fileOrProblem: Blob | string) => void)[] = [];
  #hasFailed = false;

  constructor() {
    this.#worker.addEventListener("message", ({ data }) => this.#waiting.shift()?.(data));
    this.#worker.addEventListener("error", () => {
      this.#hasFailed = true;
      for (const take of this.#waiting.splice(0)) take(NO_WORKER);
    });
  }

  /** It takes the sections' buffers. Throws `InputError`. */
  async pack(sections: Sections): Promise<Blob> {
    const reply = this.#hasFailed ? NO_WORKER : await this.#ask(sections);
    if (typeof reply === "string") throw new InputError([fileError("save", "cannot-write", reply)]);
    return reply;
  }

  #ask(sections: Sections): Promise<Blob | string> {
    const buffers = [...sections.values()].map(({ buffer }) => buffer as ArrayBuffer);
    this.#worker.postMessage(sections, buffers);
    return new Promise((take) => this.#waiting.push(take));
  }
}
