// The worker's side of `modyard dev`.

import { hasErrors, InputError } from "../../../kernel/formats/diagnostic.ts";
import { namespaceOf } from "../../../kernel/formats/names.ts";
import { checkCode } from "../../runtime/check-code.ts";
import type { WorldContent } from "../../runtime/frames/frame.ts";
import { reopenWorld } from "../../runtime/reload/reopen-world.ts";
import { canSwapCode, swapCode } from "../../runtime/reload/swap-code.ts";
import { withNewCode } from "../../runtime/reload/with-code.ts";
import type { Choice, ModChoice, Started } from "../protocol.ts";
import type { Library } from "../worker/library.ts";
import { Session } from "../worker/session.ts";
import type { Workbench } from "../worker/workbench.ts";
import { contentOf } from "../worker/world-content.ts";
import {
  type BuildId,
  isSameBuild,
  LINES_PATH,
  type OfferedBuild,
  reasonsFor,
  VERDICT_PATH,
  type Verdict,
} from "./messages.ts";

const ECHO_EVERY_MS = 100;

/** What the page must do about a build that is now running. */
export interface Reloaded {
  /** Only if documents or assets changed. */
  reopened?: { choice: Choice; content: WorldContent; mods: string[] };
  /** Only if the mod holds the base world, so that the scene must be built again. */
  started?: Started;
}

export interface DevCalls {
  /** Under `modyard dev`, begins to send it the console's lines. Says whether that is so. */
  beginDeveloping(): boolean;
  /** One call at a time. Gives nothing if the build was running already, or is refused. */
  reload(build: OfferedBuild, choice: Choice): Promise<Reloaded | undefined>;
}

function post(path: string, value: unknown): void {
  const headers = { "Content-Type": "application/json" };
  // The page says so when the server has gone.
  fetch(path, { method: "POST", headers, body: JSON.stringify(value) }).catch(() => {});
}

/** The player's choice, with what the world now grants, and with any mod that is new to it. */
function updated(choice: Choice, library: Library): Choice {
  const entries = [...library.firstChoice()].map(([id, first]): [string, ModChoice] => {
    const chosen = choice.get(id) ?? first;
    return [id, { ...chosen, grants: [...new Set([...chosen.grants, ...first.grants])] }];
  });
  return new Map(entries);
}

class Reloader implements DevCalls {
  readonly #bench: Workbench;

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  beginDeveloping(): boolean {
    if (!this.#bench.library.build) return false;
    // From here and not from the page, which collects nothing while an editor covers it.
    setInterval(() => {
      const { echo, world } = this.#bench.session;
      const lines = echo.take(world.tick);
      if (lines.length > 0) post(LINES_PATH, lines);
    }, ECHO_EVERY_MS);
    return true;
  }

  async reload(build: OfferedBuild, choice: Choice): Promise<Reloaded | undefined> {
    const { library, session } = this.#bench;
    const running = library.build as BuildId;
    const hasSameData = build.dataHash === running.dataHash;
    if (isSameBuild(build, running)) return undefined;
    const tell = (outcome: Verdict["outcome"], messages: string[][] = []): void => {
      const { tick } = this.#bench.session.world;
      post(VERDICT_PATH, { offer: build.offer, outcome, tick, messages } satisfies Verdict);
    };
    try {
      if (hasSameData && canSwapCode(session.world, build.mod)) {
        this.#swap(build);
        tell("swapped");
        await this.#catchUpLibrary(build);
        return {};
      }
      const { differences, ...reloaded } = await this.#reopen(build.mod, choice);
      tell("reopened", [differences]);
      return reloaded;
    } catch (error) {
      tell("refused", reasonsFor(error));
      return undefined;
    }
  }

  #swap({ mod, code }: OfferedBuild): void {
    const { session, recorder } = this.#bench;
    const bytes = Uint8Array.from(atob(code?.module ?? ""), (byte) => byte.charCodeAt(0));
    const loaded = withNewCode(session.loaded, mod, { bytes, sourceMap: code?.sourceMap });
    const refusals = checkCode(loaded.modSet);
    if (hasErrors(refusals)) throw new InputError(refusals);
    try {
      swapCode(session.world, loaded.modSet, mod, () => session.step(1));
      session.loaded = loaded;
    } finally {
      // Even code that is refused may have had a part in that tick.
      recorder.begin(session.world, session.loaded);
    }
  }

  /** So that a world which is started later has the new code too. */
  async #catchUpLibrary(build: BuildId): Promise<void> {
    const library = await this.#bench.restocked();
    // A newer build may be on offer by now, and has yet to be tried.
    if (isSameBuild(build, library.build)) this.#bench.library = library;
    this.#bench.library.build = build;
  }

  async #reopen(id: string, earlier: Choice): Promise<Reloaded & { differences: string[] }> {
    const bench = this.#bench;
    const library = await this.#bench.restocked();
    const choice = updated(earlier, library);
    const loaded = library.load(choice);
    const old = bench.session;
    let differences: string[] = [];
    const session = new Session(loaded, (modSet, listeners) => {
      const reopened = reopenWorld(old.world, modSet, id, listeners);
      differences = reopened.differences;
      return reopened.world;
    });
    bench.library = library;

    // Load order puts a mod after all that it depends on.
    const touched = new Set([id]);
    for (const { id: other, dependencies } of loaded.modSet.mods) {
      const isNew = !old.world.state.mods.find(other);
      if (isNew || dependencies.some((one) => touched.has(one))) touched.add(other);
    }
    const reopened = { choice, content: contentOf(loaded), mods: [...touched] };
    if (touched.has(namespaceOf(loaded.modSet.base))) {
      return { differences, reopened, started: bench.replace(session) };
    }
    session.takeOver(old);
    bench.session = session;
    bench.recorder.begin(session.world, loaded);
    return { differences, reopened };
  }
}

export function devCalls(bench: Workbench): DevCalls {
  const reloader = new Reloader(bench);
  return {
    beginDeveloping: () => reloader.beginDeveloping(),
    reload: (build, choice) => reloader.reload(build, choice),
  };
}
