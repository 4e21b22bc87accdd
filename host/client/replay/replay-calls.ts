import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { Recording } from "../../runtime/recording/recording.ts";
import { RECORDING } from "../../runtime/recording/recording-file.ts";
import { readChosenFile } from "../worker/chosen-file.ts";
import { download } from "../worker/download.ts";
import { Library } from "../worker/library.ts";
import { orRefusal, type Workbench } from "../worker/workbench.ts";
import { Projector } from "./projector.ts";
import type { ReplayCalls } from "./protocol.ts";

export function replayCalls(bench: Workbench): ReplayCalls {
  let projector: Projector;
  return {
    exportRecording: () => orRefusal(() => bench.recorder.pack()),
    openReplay: (file) =>
      orRefusal(async () => {
        const recording = new Recording(await readChosenFile(file, RECORDING.maxBytes), file.name);
        const [downloaded] = await Promise.all([download(() => {}), loadPhysics()]);
        projector = new Projector(recording, new Library(downloaded).bundle);
        return projector.opened;
      }),
    seekReplay: (tick) => orRefusal(async () => projector.seek(tick)),
    advanceReplay: (ticks) => orRefusal(async () => projector.advance(ticks)),
  };
}
