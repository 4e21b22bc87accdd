import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import type { Lockfile, ModManifest } from "../../kernel/formats/documents.ts";

import { MAX_DOCUMENT_BYTES, type ParsedFile } from "../packages/documents/parse.ts";
import { jsonText } from "../packages/files/text.ts";

import { chooseMods, type WorldInput } from "../packages/world/choose-mods.ts";
import { missingGrants } from "../packages/world/grants.ts";
import { WorldDraft } from "../packages/world/world-draft.ts";
import { type Place, readFile } from "./file-access.ts";
import { findTarget, type Target } from "./find-target.ts";
import { cachedSupply, type HubSupply, supplied } from "./home/hub-supply.ts";
import { lockPlace, readLock, surroundingsOf } from "./world-on-disk.ts";
import { writeFiles } from "./write-files.ts";

const NOT_A_WORLD_FILE = {
  mod:
    "this is not a world file, and only a world has a lock and a list of mods. " +
    "Start one with `modyard new DIR --world town`, and put this mod in its mods folder.",
  "bundled-world":
    "a bundled world cannot be changed. Copy it with `modyard new DIR --world NAME`, and name the copy.",
};

/** A change to a world file and its lock. Nothing is written until `save`. */
export class WorldEdit {
  readonly draft: WorldDraft;
  readonly oldLock?: Lockfile;
  /** Set it to false to choose the newest versions instead. */
  keepsLockedVersions = true;
  /** What the hub has supplied. Until it is set, that is what the cache has for the old lock. */
  supply?: HubSupply;
  readonly place: Target;
  readonly #lockFile?: ParsedFile<Lockfile>;
  readonly #original: Buffer;
  readonly #surroundings: Omit<WorldInput, "world" | "lock">;

  constructor(name: string, cwd: string) {
    const target = findTarget(name, cwd);
    if (target.kind !== "world") {
      throw new InputError([fileError(name, "not-a-world-file", NOT_A_WORLD_FILE[target.kind])]);
    }
    this.place = target;
    this.#original = this.#read();
    this.draft = new WorldDraft(target.label, this.#original);
    this.#lockFile = readLock(target);
    this.oldLock = this.#lockFile?.value;
    this.#surroundings = surroundingsOf(target);
  }

  /** The world as it now stands in the draft. */
  input(): WorldInput {
    const local = this.localInput();
    this.supply ??= cachedSupply(this.place, local, this.#lockFile);
    return supplied(local, this.supply);
  }

  /** As `input`, with nothing from a hub. */
  localInput(): WorldInput {
    const lock = this.keepsLockedVersions ? this.oldLock : undefined;
    return { world: this.draft.world, ...this.#surroundings, lock };
  }

  /** The mods that the draft would load. Throws InputError. */
  chosenMods(): ModManifest[] {
    return chooseMods(this.input()).map(({ manifest }) => manifest.value);
  }

  /** Writes into the draft the grants that its mods ask for, and returns them by mod. */
  grantRequests(): Map<string, string[]> {
    const missing = missingGrants(this.draft.world.value, this.chosenMods());
    for (const [id, grants] of missing) for (const grant of grants) this.draft.grant(id, grant);
    return missing;
  }

  save(lock: Lockfile): void {
    // A question can wait a long time for its answer.
    if (!this.#read().equals(this.#original)) {
      const message =
        "the world was edited while this command ran, so nothing was written. Run it again.";
      throw new InputError([fileError(this.place.label, "edited-meanwhile", message)]);
    }
    const files: [Place, string][] = [[lockPlace(this.place), jsonText(lock)]];
    if (this.draft.text !== this.#original.toString()) files.push([this.place, this.draft.text]);
    writeFiles(files);
  }

  #read(): Buffer {
    return Buffer.from(readFile(this.place, MAX_DOCUMENT_BYTES));
  }
}
