// The entry of the process that audits one package.
import { once } from "node:events";
import { installedBundle } from "../../disk/installed-bundle.ts";
import { examine } from "../examine.ts";
import { startGuard } from "./guard.ts";
import type { ChildMessage } from "./protocol.ts";

function send(message: ChildMessage): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}

startGuard(JSON.parse(process.argv[2]));
const [request] = await once(process, "message");
const audit = await examine(request, installedBundle(), {
  onProgress: (doing, draft) => send({ kind: "progress", doing, draft }),
});
await send({ kind: "done", audit });
process.exit();
