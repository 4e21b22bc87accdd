// Members' connections: each is welcomed, heard, watched, and at last lost.
import { PROTOCOL_VERSION } from "../net/wire/codec.ts";
import type { FromGuest, GuestMessage } from "../net/wire/guest-messages.ts";
import type { Parting } from "../net/wire/partings.ts";
import { WireError } from "../net/wire/wire-error.ts";
import type { Entrant } from "./admissions.ts";
import { type Connection, TOO_SLOW } from "./connection.ts";
import { checkDress, type Dress } from "./dress-code.ts";
import type { Herald } from "./herald.ts";
import { AWAY_TICKS, SILENCE_TICKS } from "./limits.ts";
import type { Member, Members } from "./members.ts";
import type { Stage } from "./stage.ts";

/** What has become of a member: a parting, or else one of these. */
export type News = Parting | "joined" | "returned" | "disconnected" | "left";

/** What it needs of its room. */
export interface Premises {
  members: Members;
  herald: Herald;
  /** The present one. */
  stage(): Stage;
  /** Gives the reply to a request. Both are JSON. It may throw `WireError`. */
  answer(member: Member, json: string): string;
  onNews?(member: Member, news: News): void;
}

export class Attendance {
  readonly #room: Premises;

  constructor(room: Premises) {
    this.#room = room;
  }

  /** Throws `WireError`, and then nothing has changed. */
  enter(connection: Connection, hello: FromGuest<"hello">, entrant: Entrant): void {
    const { members, stage, onNews } = this.#room;
    const { world, loaded } = stage();
    const { known, account, isOwner } = entrant;
    const dress = hello.look && checkDress(hello.look, loaded);
    known?.connection?.part("replaced", "You have joined this world from another tab.");
    if (known) members.rename(world, known, hello.name);
    const member = known ?? members.add(world, account, hello.name);
    member.isOwner = isOwner;
    this.#welcome(member, connection);
    this.#dress(member, dress);
    onNews?.(member, known ? "returned" : "joined");
  }

  tick(): void {
    for (const member of this.#room.members.all) this.#watch(member);
  }

  /** Their player leaves the world. */
  remove(member: Member): void {
    const { members, stage, herald } = this.#room;
    members.remove(stage().world, member);
    herald.hasNewRoster = true;
  }

  #welcome(member: Member, connection: Connection): void {
    const { slot, isOwner } = member;
    const stage = this.#room.stage();
    member.connection = connection;
    connection.hearer = {
      onMessage: (message) => this.#hear(member, message),
      onEnd: (parting) => this.#lose(member, parting),
    };
    stage.connect(slot, connection);
    const { tick } = stage.world;
    connection.send({ kind: "welcome", protocol: PROTOCOL_VERSION, slot, tick, isOwner });
  }

  #hear(member: Member, message: GuestMessage): void {
    const { stage, answer } = this.#room;
    if (message.kind === "hello") throw new WireError("It has said hello already.");
    if (message.kind === "request") {
      const json = answer(member, message.json);
      member.connection?.send({ kind: "reply", id: message.id, json });
    } else if (message.kind === "dress") {
      this.#dress(member, checkDress(message.look, stage().loaded));
    } else if (message.kind !== "input" || member.allowances.choices.spend()) {
      stage().hear(member.slot, message);
    }
  }

  #dress(member: Member, dress: Dress | undefined): void {
    const { stage, herald } = this.#room;
    member.look = dress?.look;
    herald.hasNewRoster = true;
    if (dress?.warning) herald.warn(member, stage().world.tick, dress.warning);
  }

  #lose(member: Member, parting: Parting | undefined): void {
    const { stage, herald, onNews } = this.#room;
    member.ticksLeft = member.connection?.hasLeft ? 0 : AWAY_TICKS;
    member.connection = undefined;
    member.pingMs = undefined;
    herald.hasNewRoster = true;
    stage().disconnect(member.slot);
    onNews?.(member, parting ?? "disconnected");
  }

  #watch(member: Member): void {
    const { stage, onNews } = this.#room;
    const { connection, slot } = member;
    if (!connection) {
      if (--member.ticksLeft > 0) return;
      this.remove(member);
      onNews?.(member, "left");
    } else if (++connection.silentTicks >= SILENCE_TICKS) {
      connection.part("silent", "The server heard nothing from your game for too long.");
    } else if ((stage().replicator.statusOf(slot)?.silentTicks ?? 0) > SILENCE_TICKS) {
      connection.part("too-slow", TOO_SLOW);
    }
  }
}
