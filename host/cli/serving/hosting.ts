// A room at work: on the network, ticking, saved and recorded.
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import { linkTo } from "../../net/invitation.ts";
import { lockHashOf, sharedLockOf } from "../../net/invited-world.ts";
import { compareLocks } from "../../packages/lock/compare-locks.ts";
import { Pacer } from "../../runtime/pacer.ts";
import { openSave, type SaveReport } from "../../runtime/saves/open-save.ts";
import { reportLines } from "../../runtime/saves/report-lines.ts";
import { World } from "../../runtime/world.ts";
import { Autosaver } from "../../server/keeping/autosaver.ts";
import { Room } from "../../server/room.ts";
import { type RoomServer, type ServeOptions, serveRoom } from "../../server/serve-room.ts";
import type { Playable } from "../playing/stock.ts";
import type { Terminal } from "../terminal.ts";
import { modLines, newsLines } from "./news-lines.ts";
import type { ServedOptions, ServedWorld } from "./served-world.ts";
import { SessionRecording } from "./session-recording.ts";

/** What has been built in the forge is saved within this long. */
const EDIT_SAVE_TICKS = 5 * TICKS_PER_SECOND;

/** What a tick threw. */
interface Failure {
  error: unknown;
}

export interface HostingOptions extends ServedOptions, Omit<ServeOptions, "name"> {
  maxPlayers: number;
  autosaveSeconds: number;
  fresh?: boolean;
  record?: string;
  json?: boolean;
}

export class Hosting {
  readonly served: ServedWorld;
  /** These three are set by `start`. */
  room!: Room;
  server!: RoomServer;
  autosaver!: Autosaver;
  /** The room's count of edits, as of the last autosave. */
  #savedEdits = 0;
  readonly #options: HostingOptions;
  readonly #terminal: Terminal;
  readonly #recording: SessionRecording | undefined;
  isStopping = false;

  /** Throws InputError. */
  constructor(served: ServedWorld, options: HostingOptions, terminal: Terminal) {
    const { record } = options;
    this.served = served;
    this.#options = options;
    this.#terminal = terminal;
    this.#recording = record === undefined ? undefined : new SessionRecording(record, terminal);
  }

  /** One for each address that the server has. */
  linksFor(role: "invite" | "owner"): string[] {
    return this.server.addresses.map((address) => linkTo(address, role, this.room.door[role]));
  }

  /** Opens the world and listens. `run` must follow. Throws InputError. */
  async start(): Promise<Playable> {
    const terminal = this.#terminal;
    const { folder } = this.served;
    const { fresh, maxPlayers } = this.#options;
    const saved = fresh ? undefined : folder.readAutosave();
    const door = folder.openDoor();
    door.onChange = () => void this.attempt(async () => folder.keepDoor(door));
    const [playable] = await Promise.all([this.served.open(), loadPhysics()]);

    let report: SaveReport | undefined;
    this.room = new Room({
      loaded: playable.loaded,
      open(modSet, listeners) {
        if (!saved) return World.start(modSet, listeners);
        const { file, sections } = saved;
        const opened = openSave(modSet, sections, { ...listeners, file, occasion: "session" });
        report = opened.report;
        const from = `Carrying on from ${file}, at tick ${withCommas(opened.world.tick)}.`;
        playable.notes.push(from, ...reportLines(report));
        return opened.world;
      },
      door,
      maxPlayers,
      now: () => performance.now(),
      onNews: (member, news) => terminal.note(...newsLines(member, news)),
      onLines: (lines) => terminal.note(...lines.flatMap(modLines)),
      onFailure: (error) => this.#report(error),
    });
    this.autosaver = new Autosaver(this.room, folder);
    const setAside = fresh ? folder.setAside(new Date()) : [];
    terminal.note(...setAside.map((file) => `The old world is kept as ${file}.`));
    this.server = await serveRoom(this.room, { ...this.#options, name: playable.name });
    this.#recording?.begin(this.room, report);
    return playable;
  }

  /** Asks `run` to end after one more tick, which applies any edit that a guest was told is made. */
  stop(): void {
    this.isStopping = true;
  }

  /** Ticks until `stop` or a failure, and then tells the guests and saves. */
  async run(): Promise<void> {
    const failure = await this.#tickUntilStopped();
    const closed = this.server.close(failure && "The server has failed.");
    const outcomes = await Promise.all([
      this.attempt(async () => this.#terminal.note(await this.save())),
      this.attempt(async () => this.#recording?.end()),
    ]);
    await closed;
    if (failure) throw failure.error;
    if (outcomes.includes(false)) this.#terminal.exitCode = 1;
  }

  /** Says what it did. Throws InputError. */
  async save(): Promise<string> {
    const { tick, place } = await this.autosaver.save();
    const { autosave } = this.served.folder;
    if (place === autosave) return `Saved tick ${withCommas(tick)} in ${place.label}.`;
    const fix = `To carry on from there, and not from the last autosave, rename it to ${autosave.label}.`;
    return `The world as the failed tick left it is in ${place.label}. ${fix}`;
  }

  /** Takes the mods that the world's files now name. Throws InputError, and then nothing has changed. */
  async reload(): Promise<string[]> {
    const { room } = this;
    const { loaded, warnings } = await this.served.open();
    if (this.isStopping) return [];
    this.#terminal.diagnostics(warnings);
    if (lockHashOf(loaded) === room.stage.lockHash) return ["The mods have not changed."];
    const changes = compareLocks(sharedLockOf(room.loaded), sharedLockOf(loaded));
    const old = room.world;
    this.#recording?.prepare();
    const report = room.changeMods(loaded);
    const recorded = this.attempt(async () => this.#recording?.end());
    this.#recording?.begin(room, report);
    await recorded;
    old.release();
    return [
      "The world goes on with other mods, which each guest is asked to accept:",
      ...[...changes.map(({ text }) => text), ...reportLines(report)].map((line) => `  ${line}`),
    ];
  }

  /** For what the server can go on without. False if it failed, and the owner has been told why. */
  async attempt(work: () => Promise<unknown>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      this.#report(error);
      return false;
    }
  }

  #report(error: unknown): void {
    if (error instanceof InputError) this.#terminal.diagnostics(error.diagnostics);
    else this.#terminal.note(...String((error as Error).stack ?? error).split("\n"));
  }

  async #tickUntilStopped(): Promise<Failure | undefined> {
    let pacer: Pacer | undefined;
    const failure = await new Promise<Failure | undefined>((resolve) => {
      pacer = new Pacer((ticks) => {
        try {
          for (let done = 0; done < ticks; done++) this.#tick();
          if (this.isStopping) resolve(undefined);
        } catch (error) {
          this.stop();
          resolve({ error });
        }
      });
      pacer.setRunning(true);
    });
    pacer?.setRunning(false);
    return failure;
  }

  #tick(): void {
    const { room, autosaver } = this;
    room.tick();
    const { tick } = room.world;
    const isDue = tick % (this.#options.autosaveSeconds * TICKS_PER_SECOND) === 0;
    const hasNewWork = room.edits !== this.#savedEdits && tick % EDIT_SAVE_TICKS === 0;
    if (this.isStopping || autosaver.isWriting || !(isDue || hasNewWork)) return;
    this.#savedEdits = room.edits;
    void this.attempt(() => autosaver.save());
    void this.attempt(async () => this.#recording?.writeIfDue());
  }
}
