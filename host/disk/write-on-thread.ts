// Writing that would hold up a running world.
import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { InputError } from "../../kernel/formats/diagnostic.ts";
import { INSTALL_ROOT } from "./install-root.ts";

/**
 * `entry` is a module under `host/` that answers with diagnostics. It is given `workerData`, and takes
 * over the buffers of `moved`. Throws `InputError`.
 */
export async function writeOnThread(
  entry: string,
  workerData: object,
  moved: Iterable<Uint8Array>,
): Promise<void> {
  // Always the built file, because a thread cannot start from TypeScript.
  const thread = new Worker(join(INSTALL_ROOT, "dist", "host", `${entry}.js`), {
    execArgv: [],
    workerData,
    transferList: [...moved].map(({ buffer }) => buffer as ArrayBuffer),
  });
  const [diagnostics] = await once(thread, "message");
  if (diagnostics.length > 0) throw new InputError(diagnostics);
}
