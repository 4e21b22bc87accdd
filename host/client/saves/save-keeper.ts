// The worker's side of saving: which world starts, and when it is written.
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { CORE_MOD } from "../../../kernel/formats/names.ts";
import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import { dormantDataOf, purge } from "../../runtime/saves/dormant.ts";
import { unpackSave } from "../../runtime/saves/save-file.ts";
import { saveWorld } from "../../runtime/saves/save-world.ts";
import type { Sections } from "../../runtime/stored/container.ts";
import type { Offering } from "../offering.ts";
import type { Choice, Started } from "../protocol.ts";
import { Session } from "../worker/session.ts";
import type { Workbench } from "../worker/workbench.ts";
import { Packer } from "./packer.ts";
import type { SavesStatus, Slot } from "./protocol.ts";
import { reopen } from "./reopen.ts";
import { SaveShelf } from "./save-shelf.ts";
import { restoreSetup, setupOf } from "./setup.ts";

const AUTOSAVE: Slot = { kind: "automatic", name: "Autosave" };
/** Later autosaves would overwrite these. */
const OTHER_TAB: Slot = { kind: "automatic", name: "Autosave from another tab" };
const BEFORE_LOADING: Slot = { kind: "automatic", name: "Before loading" };
const PASSED_OVER: Slot = { kind: "automatic", name: "Autosave that was not continued" };
/** So that opening the menu twice does not make the previous autosave a copy of the latest. */
const MIN_AUTOSAVE_TICKS = 2 * TICKS_PER_SECOND;
const SOON_MS = 250;

export class SaveKeeper {
  /** Set by `open`. */
  shelf!: SaveShelf;
  skipsAutosave = false;
  readonly #bench: Workbench;
  #packer!: Packer;
  /** Not under `modyard dev`, which starts afresh each time. */
  #remembers = true;
  #opened: SavesStatus["opened"];
  #problems: string[] = [];
  /** The tick of the running world's last autosave. Undefined if it has changed in another way. */
  #autosavedTick: number | undefined;
  #soon: ReturnType<typeof setTimeout> | undefined;
  /** When each save was made that this tab has written or continued from. */
  readonly #ownTimesMs = new Set<number>();

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  /** Gives the mods that the player last chose for this world. */
  async open(offering: Offering): Promise<Choice> {
    const { library } = this.#bench;
    this.shelf = new SaveShelf(`${offering.name} on ${offering.world.base}`);
    this.#packer = new Packer();
    this.#remembers = offering.build === undefined;
    const restored = await this.#attempt("Your choice of mods was not restored", async () => {
      const setup = this.#remembers ? await this.shelf.getSetup() : undefined;
      return setup && restoreSetup(library, setup);
    });
    return restored ?? library.firstChoice();
  }

  /** The first world continues from the autosave. A later one is the running world, with other mods. */
  async start(loaded: LoadedWorld, choice: Choice): Promise<Started> {
    const { session, library } = this.#bench;
    if (!session) return (await this.#continue(loaded)) ?? this.#replace(new Session(loaded));
    const started = this.#reopen(loaded, saveWorld(session.world), {
      from: "the world before the mods changed",
    });
    this.#problems = [];
    if (!this.#remembers) return started;
    const setup = setupOf(library, choice);
    await this.#attempt("Your choice of mods will be forgotten", () => this.shelf.putSetup(setup));
    return started;
  }

  async load(slot: Slot): Promise<Started> {
    const sections = unpackSave(await this.shelf.read(slot), slot.name);
    const { loaded } = this.#bench.session;
    return this.#leaving(() =>
      this.#reopen(loaded, sections, { from: slot.name, isNewSession: true }),
    );
  }

  newGame(): Promise<Started> {
    return this.#leaving(() => this.#replace(new Session(this.#bench.session.loaded)));
  }

  /** Only `saveWorld` runs on this thread. Throws `InputError`. */
  async write(slot: Slot, { world } = this.#bench.session): Promise<void> {
    const mods = world.modSet.mods.map(({ id }) => id).filter((id) => id !== CORE_MOD);
    const about = { savedAtMs: Date.now(), tick: world.tick, mods };
    this.#ownTimesMs.add(about.savedAtMs);
    const file = await this.#packer.pack(saveWorld(world));
    const replaced = slot === AUTOSAVE ? await this.shelf.get(slot) : undefined;
    if (replaced && !this.#ownTimesMs.has(replaced.savedAtMs)) {
      await this.shelf.put(OTHER_TAB, replaced);
    }
    await this.shelf.put(slot, { ...about, file });
  }

  async autosave(): Promise<void> {
    const tick = this.#bench.session?.world.tick;
    if (!this.#remembers || tick === undefined) return;
    if (tick - (this.#autosavedTick ?? -Infinity) < MIN_AUTOSAVE_TICKS) return;
    this.#autosavedTick = tick;
    await this.write(AUTOSAVE);
  }

  /** For work that a reload must not lose. Edits that come in a run share a save. */
  autosaveSoon(): void {
    this.#autosavedTick = undefined;
    this.#soon ??= setTimeout(async () => {
      await this.#attempt("Your building was not saved", () => this.autosave());
      this.#soon = undefined;
      if (this.#remembers && this.#autosavedTick === undefined) this.autosaveSoon();
    }, SOON_MS);
  }

  purge(mod: string): void {
    purge(this.#bench.session.world.state, [mod], "This world");
    this.#autosavedTick = undefined;
  }

  async status(): Promise<SavesStatus> {
    const listings = await this.#attempt("Saves cannot be listed", () => this.shelf.list());
    const dormant = dormantDataOf(this.#bench.session.world.state);
    return { listings: listings ?? [], opened: this.#opened, dormant, problems: this.#problems };
  }

  /** An autosave that is not continued is moved out of the way of the next ones. */
  async #continue(loaded: LoadedWorld): Promise<Started | undefined> {
    if (!this.#remembers) return undefined;
    const open = async (slot: Slot): Promise<Started | undefined> => {
      const save = await this.shelf.get(slot);
      if (save) this.#ownTimesMs.add(save.savedAtMs);
      if (this.skipsAutosave || !save) return undefined;
      const from = slot.isPrevious ? "the previous autosave" : "the autosave";
      const sections = unpackSave(await this.shelf.read(slot), from);
      return this.#reopen(loaded, sections, { from, isNewSession: true });
    };
    const latest = await this.#attempt("The autosave cannot be opened", () => open(AUTOSAVE));
    if (latest) return latest;
    await this.#attempt("The autosave cannot be kept", async () => {
      const passedOver = await this.shelf.get(AUTOSAVE);
      if (passedOver) await this.shelf.put(PASSED_OVER, passedOver);
    });
    const previous = { ...AUTOSAVE, isPrevious: true };
    return this.#attempt("The previous autosave cannot be opened", () => open(previous));
  }

  /** The world that is left is saved too, so that a slip of the mouse loses nothing. */
  async #leaving(replace: () => Started): Promise<Started> {
    const left = this.#bench.session;
    const started = replace();
    this.#problems = [];
    await this.#attempt("The world that you left was not saved", () =>
      this.write(BEFORE_LOADING, left),
    );
    return started;
  }

  #reopen(
    loaded: LoadedWorld,
    sections: Sections,
    { from, isNewSession }: { from: string; isNewSession?: boolean },
  ): Started {
    const occasion = isNewSession ? "session" : undefined;
    const { session, report } = reopen(loaded, sections, { file: from, occasion });
    return this.#replace(session, { from, differences: report.differences });
  }

  #replace(session: Session, opened?: SavesStatus["opened"]): Started {
    this.#autosavedTick = this.#bench.session ? undefined : session.world.tick;
    this.#opened = opened;
    return this.#bench.replace(session);
  }

  /** For what the game can go on without. The player is told. */
  async #attempt<Result>(
    heading: string,
    work: () => Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const problem = `${heading}: ${error.diagnostics[0].message}`;
      if (!this.#problems.includes(problem)) this.#problems.push(problem);
      return undefined;
    }
  }
}
