// The entry of a thread that compresses and writes one save. It answers with what went wrong.
import { parentPort, workerData } from "node:worker_threads";
import type { Place } from "../../disk/file-access.ts";
import { writeSave } from "../../disk/save-on-disk.ts";
import { Problems } from "../../packages/problems.ts";
import { packSave } from "../../runtime/saves/save-file.ts";
import type { Sections } from "../../runtime/stored/container.ts";

const { place, sections } = workerData as { place: Place; sections: Sections };
const problems = new Problems();
problems.attempt(() => writeSave(place, packSave(sections)));
parentPort?.postMessage(problems.diagnostics);
