import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { Sections } from "../../runtime/stored/container.ts";

/** Compresses saves on another thread. It is started early, while the server is surely there. */
export class Packer {
  readonly #worker = new Worker(new URL("./pack-worker.ts", import.meta.url), { type: "module" });
  readonly #waiting: ((fileOrProblem: Blob | string) => void)[] = [];

  constructor() {
    this.#worker.addEventListener("message", ({ data }) => this.#waiting.shift()?.(data));
  }

  /** It takes the sections' buffers. Throws `InputError`. */
  async pack(sections: Sections): Promise<Blob> {
    const buffers = [...sections.values()].map(({ buffer }) => buffer as ArrayBuffer);
    this.#worker.postMessage(sections, buffers);
    const reply = await new Promise<Blob | string>((take) => this.#waiting.push(take));
    if (typeof reply === "string") throw new InputError([fileError("save", "cannot-write", reply)]);
    return reply;
  }
}
