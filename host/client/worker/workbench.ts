import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { awaitsDecision, verdictOn } from "../../packages/world/verdicts.ts";
import type { Recorder } from "../../runtime/recording/recorder.ts";
import type { Refusal, Started } from "../protocol.ts";
import { lastMinuteRecorder } from "../replay/last-minute.ts";
import { download } from "./download.ts";
import { Library } from "./library.ts";
import type { Session } from "./session.ts";
import { contentOf, titlesOf } from "./world-content.ts";

export async function orRefusal<T>(work: () => Promise<T>): Promise<T | Refusal> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: error.diagnostics };
  }
}

/** What the worker's calls share: the mods at hand, and the one world that is running. */
export class Workbench {
  /** Set by `open`. */
  library!: Library;
  /** Set by the first `start`. */
  session!: Session;
  /** Set by the first `start`. It keeps the last minute of the running world. */
  recorder!: Recorder;
  /** Counts the worlds that have been started. */
  serial = 0;
  /** Moves the loading screen's bar, from 0 to 1. */
  readonly progress: (label: string, fraction: number) => void;

  constructor(progress: Workbench["progress"]) {
    this.progress = progress;
  }

  /** The library as the server now offers it. */
  async restocked(): Promise<Library> {
    const served = await download(
      () => {},
      ({ isBundled }) => !isBundled,
    );
    return new Library(served, this.library);
  }

  /** Ends the running world, and puts this one in its place. */
  replace(session: Session): Started {
    this.session?.end();
    this.session = session;
    const { loaded } = session;
    this.recorder ??= lastMinuteRecorder();
    this.recorder.begin(session.world, loaded);
    const undecided = loaded.mods
      .filter((mod) => awaitsDecision(verdictOn(mod, loaded.verdicts)))
      .map(({ manifest }) => manifest.value.id);
    return {
      serial: ++this.serial,
      content: contentOf(loaded),
      titles: titlesOf(loaded),
      undecided,
    };
  }
}
