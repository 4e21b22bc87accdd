// One hosted world and its guests. It knows no socket, and time passes only by `tick`.
import { MAX_PLAYERS } from "../../kernel/players/inputs.ts";
import { TICKS_PER_SECOND } from "../../kernel/schedule/system.ts";
import { Forge } from "../forge/forge.ts";
import { PROTOCOL_VERSION } from "../net/wire/codec.ts";
import type { FromGuest, GuestMessage } from "../net/wire/guest-messages.ts";
import type { Link } from "../net/wire/link.ts";
import type { Parting } from "../net/wire/partings.ts";
import { WireError } from "../net/wire/wire-error.ts";
import type { ModSet } from "../packages/mod-set.ts";
import type { LoadedWorld } from "../packages/world/activate.ts";
import { consoleListeners } from "../runtime/console/console-listeners.ts";
import { LineBuffer } from "../runtime/console/line-buffer.ts";
import type { ConsoleLine } from "../runtime/console/protocol.ts";
import { inputFits } from "../runtime/recording/input-fit.ts";
import { openSave, type SaveReport } from "../runtime/saves/open-save.ts";
import { saveWorld } from "../runtime/saves/save-world.ts";
import { World, type WorldOptions } from "../runtime/world.ts";
import { Allowance, type Clock } from "./allowance.ts";
import { Connection, TOO_SLOW } from "./connection.ts";
import { type Admission, Door, TURNED_AWAY } from "./door.ts";
import { checkDress, type Dress } from "./dress-code.ts";
import { Herald } from "./herald.ts";
import {
  ARRIVALS,
  AWAY_TICKS,
  DEFAULT_MAX_PLAYERS,
  RETURN_TICKS,
  SILENCE_TICKS,
} from "./limits.ts";
import { type Member, Members } from "./members.ts";
import { Porch } from "./porch.ts";
import { answer } from "./requests.ts";
import { Stage } from "./stage.ts";

/** What has become of a member: a parting, or else one of these. */
export type News = Parting | "joined" | "returned" | "disconnected" | "left";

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
  readonly #arrivals: Allowance;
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
    this.#arrivals = new Allowance(ARRIVALS, this.#now);
    this.#herald = new Herald(this.#now);
    this.door = options.door ?? new Door();
    this.maxPlayers = options.maxPlayers ?? DEFAULT_MAX_PLAYERS;
    this.stage = new Stage(loaded, open(loaded.modSet, this.#listeners));
    this.#members = new Members(this.door, this.#now);
    this.#members.adopt(this.world);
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
    for (const member of this.members) this.#watch(member);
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
    this.#remove(member);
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
    const admission = this.door.check(hello);
    if (typeof admission === "string") {
      connection.part(admission, TURNED_AWAY[admission]);
      return;
    }
    const known = this.#members.withAccount(admission.account);
    const objection = this.#objectionTo(hello, admission, known);
    if (objection) {
      connection.part(...objection);
      return;
    }
    const dress = hello.look && checkDress(hello.look, this.loaded);
    known?.connection?.part("replaced", "You have joined this world from another tab.");
    if (known) this.#members.rename(this.world, known, hello.name);
    const member = known ?? this.#members.add(this.world, admission.account, hello.name);
    member.isOwner = admission.isOwner;
    this.#welcome(member, connection);
    this.#dress(member, dress);
    this.#options.onNews?.(member, known ? "returned" : "joined");
  }

  #objectionTo(
    { lock }: FromGuest<"hello">,
    { isOwner }: Admission,
    known: Member | undefined,
  ): [Parting, string] | undefined {
    if (lock !== this.stage.lockHash) {
      return [
        "wrong-lock",
        "Your game has other mods than this world has now. Open the link again to get them.",
      ];
    }
    // An owner gets in while the kernel has a slot, so that they can kick.
    if (!known && this.members.length >= (isOwner ? MAX_PLAYERS : this.maxPlayers)) {
      return ["full", "This world is full. Try again when someone has left."];
    }
    const allowance = known ? known.allowances.reconnections : this.#arrivals;
    if (allowance.spend() || (isOwner && !known)) return undefined;
    return ["busy", "There have been too many connections just now. Try again in a moment."];
  }

  #welcome(member: Member, connection: Connection): void {
    const { slot, isOwner } = member;
    member.connection = connection;
    connection.hearer = {
      onMessage: (message) => this.#hear(member, message),
      onEnd: (parting) => this.#lose(member, parting),
    };
    this.#herald.hasNewRoster = true;
    this.stage.connect(slot, connection);
    const { tick } = this.world;
    connection.send({ kind: "welcome", protocol: PROTOCOL_VERSION, slot, tick, isOwner });
  }

  #hear(member: Member, message: GuestMessage): void {
    if (message.kind === "hello") throw new WireError("It has said hello already.");
    if (message.kind === "request") {
      const json = answer(this, member, message.json);
      member.connection?.send({ kind: "reply", id: message.id, json });
    } else if (message.kind === "dress") {
      this.#dress(member, checkDress(message.look, this.loaded));
    } else if (message.kind !== "input" || member.allowances.choices.spend()) {
      this.stage.hear(member.slot, message);
    }
  }

  #dress(member: Member, dress: Dress | undefined): void {
    member.look = dress?.look;
    this.#herald.hasNewRoster = true;
    if (dress?.warning) this.#herald.warn(member, this.world.tick, dress.warning);
  }

  #lose(member: Member, parting: Parting | undefined): void {
    member.ticksLeft = member.connection?.hasLeft ? 0 : AWAY_TICKS;
    member.connection = undefined;
    member.pingMs = undefined;
    this.#herald.hasNewRoster = true;
    this.stage.disconnect(member.slot);
    this.#options.onNews?.(member, parting ?? "disconnected");
  }

  #watch(member: Member): void {
    const { connection, slot } = member;
    if (!connection) {
      if (--member.ticksLeft > 0) return;
      this.#remove(member);
      this.#options.onNews?.(member, "left");
    } else if (++connection.silentTicks >= SILENCE_TICKS) {
      connection.part("silent", "The server heard nothing from your game for too long.");
    } else if ((this.stage.replicator.statusOf(slot)?.silentTicks ?? 0) > SILENCE_TICKS) {
      connection.part("too-slow", TOO_SLOW);
    }
  }

  #remove(member: Member): void {
    this.#members.remove(this.world, member);
    this.#herald.hasNewRoster = true;
  }

  #passOnLines(): void {
    const lines = this.#lines.take(this.world.tick);
    if (lines.length === 0) return;
    this.#options.onLines?.(lines);
    this.#herald.passOn(lines, this.members);
  }
}
