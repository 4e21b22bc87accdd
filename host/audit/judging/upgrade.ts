// Opens a save of the last version under this one, as its players will.

import { Recorder } from "../../runtime/recording/recorder.ts";
import { openSave } from "../../runtime/saves/open-save.ts";
import { saveWorld } from "../../runtime/saves/save-world.ts";
import type { Sections } from "../../runtime/stored/container.ts";
import type { Setting } from "../loading/setting.ts";
import { firstRun } from "../playing/first-run.ts";
import type { Finding } from "../report.ts";
import type { Evidence } from "./evidence.ts";
import { faultErrors } from "./faults.ts";

const TICKS_BEFORE = 240;
const TICKS_AFTER = 120;

/** Undefined if that version faults, since its record would go with the save. */
function saveOf(setting: Setting): Sections | undefined {
  let save: Sections | undefined;
  const { mods } = firstRun(setting, {
    clock: false,
    maxTicks: TICKS_BEFORE,
    onEnd: (world) => {
      save = saveWorld(world);
    },
  });
  return faultErrors(setting, mods).length > 0 ? undefined : save;
}

export function noUpgrade(cause: string): Finding {
  const message = `no save of the previous version was tried under this one: ${cause}`;
  return { severity: "warning", code: "upgrade-not-tried", message };
}

export async function judgeUpgrade(
  setting: Setting,
  previous: Setting,
  evidence: Evidence,
): Promise<void> {
  const save = saveOf(previous);
  if (!save) return evidence.add([noUpgrade("that version faults.")]);
  const { loaded, subject } = setting;
  const playOn = (recorder?: Recorder): ReturnType<typeof openSave> => {
    const opened = openSave(loaded.modSet, save, { clock: false, isPortable: true });
    recorder?.begin(opened.world, loaded);
    for (let done = 0; done < TICKS_AFTER; done++) opened.world.step();
    return opened;
  };

  const { world, report } = playOn();
  const errors = faultErrors(setting, world.mods()).map((one) => ({
    ...one,
    message: `${one.message}\nThis is in a save of the previous version.`,
  }));
  world.release();
  await evidence.addRecorded(errors, "upgrade.myrec", async () => {
    const recorder = new Recorder();
    const recorded = playOn(recorder).world;
    const { file } = await recorder.pack(report);
    recorded.release();
    return file;
  });
  for (const { text } of report.dormant.filter(({ mod }) => mod === subject)) {
    const message = `a save of the previous version holds data that this one has no place for: ${text}. It is kept, but dormant.`;
    evidence.add([{ severity: "warning", code: "data-left-over", message }]);
  }
}
