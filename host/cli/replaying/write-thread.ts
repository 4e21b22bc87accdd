// The entry of a thread that writes one recording. It answers with what went wrong.
import { parentPort, workerData } from "node:worker_threads";
import type { Place } from "../../disk/file-access.ts";
import { writeFiles } from "../../disk/write-files.ts";
import { Problems } from "../../packages/problems.ts";

const { place, file } = workerData as { place: Place; file: Uint8Array };
const problems = new Problems();
problems.attempt(() => writeFiles([[place, file]]));
parentPort?.postMessage(problems.diagnostics);
