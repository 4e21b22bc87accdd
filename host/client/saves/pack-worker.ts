// The entry of the worker that compresses saves. It replies to each in turn.
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { packSave } from "../../runtime/saves/save-file.ts";
import type { Sections } from "../../runtime/stored/container.ts";

self.addEventListener("message", ({ data }: MessageEvent<Sections>) => {
  try {
    self.postMessage(new Blob([packSave(data) as Uint8Array<ArrayBuffer>]));
  } catch (error) {
    self.postMessage(error instanceof InputError ? error.diagnostics[0].message : String(error));
  }
});
