// One hosted world and its guests. It knows no socket, and time passes only by `tick`.
import { TICKS_PER_SECOND } from "../../kernel/schedule/system.ts";
import { Forge } from "../forge/forge.ts";
import type { FromGuest } from "../net/wire/guest-messages.ts";
import type { Link } from "../net/wire/link.ts";
import type { ModSet } from "../packages/mod-set.ts";
import type { LoadedWorld } from "../packages/world/activate.ts";
import { consoleListeners } from "../runtime/console/console-listeners.ts";
import { LineBuffer } from "../runtime/console/line-buffer.ts";
import type { ConsoleLine } from "../runtime/console/protocol.ts";
import { inputFits } from "../runtime/recording/input-fit.ts";
import { openSave, type SaveReport } from "../runtime/saves/open-save.ts";
import { saveWorld } from "../runtime/saves/save-world.ts";
import { World, type WorldOptions } from "../runtime/world.ts";
import { Admissions } from "./admissions.ts";
import type { Clock } from "./allowance.ts";
import { Attendance, type News } from "./attendance.ts";
import { Connection } from "./connection.ts";
import { Door, TURNED_AWAY } from "./door.ts";
import { Herald } from "./herald.ts";
import { DEFAULT_MAX_PLAYERS, RETURN_TICKS } from "./limits.ts";
import { type Member, Members } from "./members.ts";
import { Porch } from "./porch.ts";
import { answer } from "./requests.ts";
import { Stage } from "./stage.ts";

export interface RoomOptions {
  loaded: LoadedWorld;
  /** Makes the world, which must report to `listeners`. By default it is a new one. */
  open?(modSet: ModSet, listeners: WorldOptions): World;
  door?: Door;
  maxPlayers?: number;
  /** What rates are measured by. By default, ticks. */
  now?: Clock;
  onNews?(member: Member, news: News): void;
  /** What mods have said, once a second. */
  onLines?(lines: ConsoleLine[]): void;
  /** Our own fault, in dealing with one guest. Only that guest is dropped. By default it is thrown. */
  onFailure?(error: unknown): void;
}

function rethrow(error: unknown): never {
  throw error;
}

export class Room {
  readonly door: Door;
  readonly maxPlayers: number;
  stage: Stage;
  /** One for each world, like the stage. */
  forge: Forge;
  /** Counts the edits that the forge has queued, so that its host can save soon after one. */
  edits = 0;
  readonly #options: RoomOptions;
  readonly #now: Clock;
  readonly #members: Members;
  readonly #admissions: Admissions;
  readonly #attendance: Attendance;
  readonly #herald: Herald;
  readonly #porch = new Porch((connection, hello) => this.#admit(connection, hello));
  readonly #lines = new LineBuffer();
  readonly #listeners = consoleListeners((line) => this.#lines.add(line));
  #ticks = 0;
  /** Why it has closed. */
  #farewell: string | undefined;

  /** Physics must be loaded. Throws InputError if a mod's code is refused. */
  constructor(options: RoomOptions) {
    const { loaded, open = World.start } = options;
    this.#options = options;
    this.#now = options.now ?? (() => (this.#ticks * 1000) / TICKS_PER_SECOND);
    this.#herald = new Herald(this.#now);
    this.door = options.door ?? new Door();
    this.maxPlayers = options.maxPlayers ?? DEFAULT_MAX_PLAYERS;
    this.stage = new Stage(loaded, open(loaded.modSet, this.#listeners));
    this.#members = new Members(this.door, this.#now);
    this.#members.adopt(this.world);
    this.#admissions = new Admissions(this.door, this.#members, this.maxPlayers, this.#now);
    this.#attendance = new Attendance({
      members: this.#members,
      herald: this.#herald,
      stage: () => this.stage,
      answer: (member, json) => answer(this, member, json),
      onNews: options.onNews,
    });
    this.forge = this.#openForge();
  }

  get world(): World {
    return this.stage.world;
  }

  get loaded(): LoadedWorld {
    return this.stage.loaded;
  }

  get members(): readonly Member[] {
    return this.#members.all;
  }

  /** `address` is for limits on connections that have not said hello. */
  connect(link: Link, address = ""): void {
    const connection = new Connection(link, this.#now, this.#options.onFailure ?? rethrow);
    if (this.#farewell === undefined) this.#porch.add(connection, address);
    else connection.part("shutdown", this.#farewell);
  }

  tick(): void {
    this.#ticks++;
    this.#porch.tick();
    this.#attendance.tick();
    this.#herald.keepRoster(this.members, this.stage);
    this.stage.tick();
    if (this.#ticks % TICKS_PER_SECOND === 0) this.#passOnLines();
  }

  /** Says what it did, or why not. */
  kick(slot: number): string {
    const member = this.members.find((one) => one.slot === slot);
    if (!member) return "There is no such player.";
    if (member.isOwner) return `${member.name} came by the owner's link, and cannot be kicked.`;
    member.connection?.part("kicked", TURNED_AWAY.kicked);
    this.#attendance.remove(member);
    this.door.setStanding(member.guest, "kicked");
    return `Kicked ${member.name}. To keep out their other browsers too, renew the invite link.`;
  }

  /** Gives the new secret. */
  renewInvite(): string {
    this.door.renewInvite(this.members.map(({ guest }) => guest));
    return this.door.invite;
  }

  /** Whoever came by the old link stays, as a guest. */
  renewOwner(): void {
    this.door.renewOwner();
    for (const member of this.members) member.isOwner = false;
    this.#herald.hasNewRoster = true;
  }

  /**
   * The world carries on under these mods, as a save would. The old `World` is the caller's to
   * release. Throws `InputError`, and then nothing has changed.
   */
  changeMods(loaded: LoadedWorld): SaveReport {
    const old = this.world;
    const options = { ...this.#listeners, file: "the running world" };
    const { world, report } = openSave(loaded.modSet, saveWorld(old), options);
    const stage = new Stage(loaded, world);
    for (const member of this.members) {
      member.connection?.part("mods-changed", "The owner has changed this world's mods.");
      member.ticksLeft = RETURN_TICKS;
      // Its numbers are places in the old lock's table of ids.
      member.look = undefined;
    }
    for (const input of old.pendingInputs) if (inputFits(input, world)) world.queueInput(input);
    this.stage = stage;
    this.forge = this.#openForge();
    return report;
  }

  /** Tells everyone why. Their players stay in the world, so that a save keeps their places. */
  close(farewell: string): void {
    this.#farewell = farewell;
    const connected = this.members.flatMap(({ connection }) => connection ?? []);
    for (const one of [...connected, ...this.#porch.connections]) one.part("shutdown", farewell);
    this.#passOnLines();
  }

  #openForge(): Forge {
    return new Forge(this.world, this.loaded, {
      present: () => this.members.map(({ asker }) => asker),
      onEdit: () => this.edits++,
    });
  }

  #admit(connection: Connection, hello: FromGuest<"hello">): void {
    const verdict = this.#admissions.judge(hello, this.stage.lockHash);
    if ("reason" in verdict) connection.part(verdict.reason, verdict.message);
    else this.#attendance.enter(connection, hello, verdict);
  }

  #passOnLines(): void {
    const lines = this.#lines.take(this.world.tick);
    if (lines.length === 0) return;
    this.#options.onLines?.(lines);
    this.#herald.passOn(lines, this.members);
  }
}
