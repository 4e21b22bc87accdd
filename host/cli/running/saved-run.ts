import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { Occasion } from "../../../kernel/overlays/sweeper.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { placeAt } from "../../disk/file-access.ts";
import { readSaveFile, writeSave } from "../../disk/save-on-disk.ts";
import { checkPlaceFor } from "../../disk/stored-on-disk.ts";
import type { ModSet } from "../../packages/mod-set.ts";
import { openSave, type SaveReport } from "../../runtime/saves/open-save.ts";
import { reportLines } from "../../runtime/saves/report-lines.ts";
import { hasPhysics, packSave, SAVE } from "../../runtime/saves/save-file.ts";
import { saveWorld } from "../../runtime/saves/save-world.ts";
import type { Sections } from "../../runtime/stored/container.ts";
import { World, type WorldOptions } from "../../runtime/world.ts";
import type { Terminal } from "../terminal.ts";

export interface SaveOptions {
  seed?: string;
  load?: string;
  save?: string;
  purge?: string[];
  reset?: Occasion;
  portable?: boolean;
}

/** What `--load` and `--save` add to a run. */
export class SavedRun {
  /** Once a save has been opened. */
  report: SaveReport | undefined;
  readonly #options: SaveOptions;
  readonly #terminal: Terminal;
  readonly #sections: Sections | undefined;

  /** Looks at both files, before anything slow is done. Throws `InputError`. */
  constructor(options: SaveOptions, terminal: Terminal) {
    const { cwd } = terminal.surroundings;
    const { load, save } = options;
    this.#options = options;
    this.#terminal = terminal;
    this.#sections = load === undefined ? undefined : readSaveFile(placeAt(cwd, load));
    if (save !== undefined) checkPlaceFor(SAVE, placeAt(cwd, save));
  }

  /** The saved world, or else a new one. */
  async begin(modSet: ModSet, listeners: WorldOptions): Promise<World> {
    const { seed, load: file, purge, reset: occasion, portable: isPortable } = this.#options;
    if (!this.#sections) return World.start(modSet, { seed, ...listeners });
    if (hasPhysics(this.#sections)) await loadPhysics();
    const options = { ...listeners, file, purge, occasion, isPortable };
    const { world, report } = openSave(modSet, this.#sections, options);
    this.report = report;
    this.#terminal.note(...reportLines(report));
    if (report.dormant.length > 0) this.#terminal.note("`--purge MOD` discards what is kept.");
    if (seed !== undefined && seed !== world.state.seed) {
      this.#terminal.note(`--seed is ignored: a saved world keeps its own, "${world.state.seed}".`);
    }
    return world;
  }

  /** Rapier's own bytes cannot be checked in full, so a crafted save may break it later. */
  async watch(run: () => Promise<void>): Promise<void> {
    try {
      await run();
    } catch (error) {
      if (!this.report?.isExact || !(error instanceof WebAssembly.RuntimeError)) throw error;
      const message = "the physics engine has failed on this save's exact part. Add --portable.";
      throw new InputError([fileError(this.#options.load as string, "invalid-data", message)]);
    }
  }

  finish(world: World): void {
    const { save } = this.#options;
    if (save === undefined) return;
    writeSave(placeAt(this.#terminal.surroundings.cwd, save), packSave(saveWorld(world)));
  }
}
