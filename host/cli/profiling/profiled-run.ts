import { readFileSync } from "node:fs";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { accessing, type Place, placeAt, statOf } from "../../disk/file-access.ts";
import { writeFiles } from "../../disk/write-files.ts";
import { type Profile, Profiler } from "../../runtime/profile/profiler.ts";
import type { World } from "../../runtime/world.ts";
import { shellWord } from "../shell-word.ts";
import type { Terminal } from "../terminal.ts";
import { SPEEDSCOPE_SCHEMA, speedscopeFile } from "./speedscope.ts";

/**
 * Where `--profile FILE` goes. In `run --profile world.json` the world is taken for FILE, so only an
 * earlier profile is ever written over. Throws InputError.
 */
function profilePlace(name: string, cwd: string): Place {
  const place = placeAt(cwd, name);
  const isProfile = (): boolean =>
    statOf(place)?.isFile() === true &&
    accessing(name, "read", () => readFileSync(place.path)).includes(SPEEDSCOPE_SCHEMA);
  if (!statOf(place) || isProfile()) return place;
  const message =
    "this is not a profile, so it will not be written over. Give another name, and put the world before --profile.";
  throw new InputError([fileError(name, "not-a-profile", message)]);
}

/** What `--profile` adds to a run. */
export class ProfiledRun {
  readonly profiler: Profiler = new Profiler();
  readonly #place: Place | undefined;
  readonly #terminal: Terminal;

  constructor(file: string | true, terminal: Terminal) {
    this.#place = file === true ? undefined : profilePlace(file, terminal.surroundings.cwd);
    this.#terminal = terminal;
  }

  finish(world: World): Profile {
    const profiled = this.profiler.finish(world);
    if (this.#place) {
      const { label } = this.#place;
      writeFiles([[this.#place, JSON.stringify(speedscopeFile(profiled))]]);
      this.#terminal.note(
        `Wrote ${label}. For its flame graph, run: npx speedscope ${shellWord(label)}`,
      );
    }
    return profiled.profile;
  }
}
