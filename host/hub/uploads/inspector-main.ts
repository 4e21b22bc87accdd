// The entry of the process that inspects uploads. It ends when the hub does.
import { inspectUpload } from "./inspect.ts";

// Ctrl+C reaches it too, while the hub still has uploads to finish.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.on("message", (zip: Uint8Array) => process.send?.(inspectUpload(zip), () => {}));
