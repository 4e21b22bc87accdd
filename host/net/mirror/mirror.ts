import type { Pose, Vec3 } from "../../../kernel/space/pose.ts";
import type { Frame } from "../../runtime/frames/frame.ts";
import { ByteReader } from "../wire/bytes.ts";
import type { FromGuest } from "../wire/guest-messages.ts";
import { type Header, readHeader } from "../wire/state/packet.ts";
import { WireError } from "../wire/wire-error.ts";
import { Clock } from "./clock.ts";
import type { MirroredField } from "./fields.ts";
import { type Local, NOTHING_LOCAL } from "./local.ts";
import { MirroredRealm } from "./mirrored-realm.ts";
import {
  type MirroredPlayer,
  type MirroredSelf,
  placeAt,
  playersIn,
  selfAmong,
} from "./players.ts";
import type { MirroredThing } from "./things.ts";

const ACK_STEPS = 6;
const NO_COMPONENTS: ReadonlyMap<number, Uint8Array> = new Map();

/** A guest's copy of the realm that its player is in. Its getters give the newest that it knows. */
export class Mirror {
  readonly #ids: readonly string[];
  readonly #clock = new Clock();
  #realm: MirroredRealm;
  /** What the page still shows of earlier realms. */
  #leftOver: number[] = [];
  #sequence = 0;
  #acknowledged = { sequence: 0, step: 0 };
  /** A packet was missed or made no sense, so no other counts until a fresh one. */
  #isLost = false;
  #owesResync = false;

  /** `ids` is the lock's id table. */
  constructor(ids: readonly string[]) {
    this.#ids = ids;
    this.#realm = new MirroredRealm(ids, this.#clock);
  }

  /** The server's, in the newest packet. */
  get tick(): number {
    return this.#clock.latestTick;
  }

  /** The server's moment that frames show, with a fraction. */
  get shownTick(): number {
    return this.#clock.shownTick;
  }

  get things(): ReadonlyMap<number, MirroredThing> {
    return this.#realm.things.all;
  }

  /** By handle. */
  get fields(): ReadonlyMap<number, MirroredField> {
    return this.#realm.fields.all;
  }

  /** By entity. It is made anew each time. */
  get players(): Map<number, MirroredPlayer> {
    return new Map(this.#newestPlayers().map((player) => [player.entity, player]));
  }

  get self(): MirroredSelf | undefined {
    return selfAmong(this.#newestPlayers(), this.#realm.selves.newest());
  }

  /** Where a frame would show their feet, if it were left to the mirror. */
  get shownFeet(): Vec3 | undefined {
    const { players, selves } = this.#realm;
    const shown = playersIn(players.shown(), (eid) => this.poseAt(eid, this.shownTick));
    return selfAmong(shown, selves.shown())?.position;
  }

  /** False for a few steps after each fresh start, when a frame would show an empty world. */
  get showsSelf(): boolean {
    return !this.#realm.selves.shown().next().done;
  }

  /** Packed records, by handle. Only the world, the player and what is near have any. */
  componentsOf(eid: number): ReadonlyMap<number, Uint8Array> {
    return this.#realm.components.get(eid) ?? NO_COMPONENTS;
  }

  /** At a tick of the server's, between its rows or a little beyond them. */
  poseAt(eid: number, tick: number, part = 0): Pose | undefined {
    return this.#realm.things.poseAt(eid, tick, part);
  }

  /** One that makes no sense throws nothing, but asks for a resync. */
  receive(packet: Uint8Array): void {
    try {
      const reader = new ByteReader(packet);
      if (!this.#begin(readHeader(reader))) return;
      this.#realm.replica.read(reader);
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      this.#lose();
    }
    this.#realm.sweep();
  }

  /** Sixty times a second. */
  step(): void {
    this.#clock.step();
  }

  /** What must now be sent to the server. */
  takeMessages(): FromGuest<"ack" | "resync">[] {
    const messages: FromGuest<"ack" | "resync">[] = this.#owesResync ? [{ kind: "resync" }] : [];
    const { steps: step } = this.#clock;
    const sequence = this.#sequence;
    const last = this.#acknowledged;
    this.#owesResync = false;
    if (sequence === last.sequence || step < last.step + ACK_STEPS) return messages;
    this.#acknowledged = { sequence, step };
    return [...messages, { kind: "ack", sequence, hash: this.#realm.replica.hash }];
  }

  /** What has changed since the last call. The frame's tick counts steps. */
  take(local: Local = NOTHING_LOCAL): { frame: Frame; self: MirroredSelf | undefined } {
    const { things, fields, presentation, selves } = this.#realm;
    const turnover = things.take(local.poses);
    const poseOf = (eid: number): Pose | undefined => things.drawnPose(eid);
    const players = playersIn(this.#realm.players.shown(), poseOf);
    for (const player of players) placeAt(player, local.poses.get(player.entity)?.[0]);
    const frame: Frame = {
      tick: this.#clock.steps,
      ...turnover,
      removed: [...this.#leftOver.splice(0), ...turnover.removed],
      players,
      fields: fields.take(),
      oneShots: presentation.takeOneShots(),
      held: presentation.held(local, poseOf),
      panels: presentation.panels(),
    };
    return { frame, self: selfAmong(players, selves.shown()) };
  }

  #newestPlayers(): MirroredPlayer[] {
    return playersIn(this.#realm.players.newest(), (eid) => this.poseAt(eid, this.tick));
  }

  /** Gives whether the packet's entries can be read. */
  #begin({ sequence, tick, isFresh }: Header): boolean {
    const followsOn = sequence === this.#sequence + 1 && this.#sequence > 0 && tick > this.tick;
    this.#sequence = sequence;
    if (isFresh) {
      this.#leftOver = [...this.#leftOver, ...this.#realm.things.shownIds];
      this.#realm = new MirroredRealm(this.#ids, this.#clock);
      this.#clock.restart(tick);
      this.#isLost = false;
      this.#owesResync = false;
    } else if (!followsOn) this.#lose();
    if (!this.#isLost) this.#clock.arrived(tick);
    return !this.#isLost;
  }

  #lose(): void {
    this.#owesResync ||= !this.#isLost;
    this.#isLost = true;
  }
}
