import { laneAt } from "./boundary/lanes";
import { Scratch } from "./boundary/scratch";
import {
  RESULT,
  resultHandles,
  resultLength,
  resultPointer,
  resultText,
  resultTexts,
  Utf8,
} from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Player } from "./player";
import { Vec3 } from "./vec3";

/** How a session ended. */
export enum Outcome {
  Succeeded,
  Failed,
  /** Its players gave up, or too few were left. */
  Abandoned,
  /** Its author or its runner faulted, was suspended, changed or went missing. */
  Interrupted,
}

/** The answer to a `SessionRequest`. Where a mission is at fault, its author's log says how. */
export enum Verdict {
  Opened,
  /** It is private only, or a lease cannot be had. Use `openPrivate`. */
  NeedsInstance,
  /** A call opens one session, and a mod's layers are placed at a limited rate. */
  Later,
  WrongPartySize,
  PlayerBusy,
  BadParams,
  NoInstanceFree,
  /** There is no such mission, or it cannot run in this world. */
  Unavailable,
}

/** One run of a mission. Changing it, and listing sessions, need `session.host`. */
@unmanaged
export class Session {
  /** The one that this call is the script of. */
  static current(): Session {
    return changetype<Session>(host.sessionsCurrent());
  }

  /** Those that this mod opened and that run in this kernel, oldest first. */
  static all(): Session[] {
    host.hostingAll(RESULT);
    return resultHandles<Session>();
  }

  /** Whether the player is of some session's party. */
  static isBusy(player: Player): bool {
    return host.hostingIsBusy(player.entity.id);
  }

  /** Whether this kernel is a session's private instance. */
  static isInstance(): bool {
    return host.sessionsIsInstance();
  }

  /** The author owns it. Put this mod's components on it: they last as long as the session. */
  @inline get entity(): Entity {
    return changetype<Entity>(this);
  }

  /** The id of the mission's document. */
  get mission(): string {
    host.sessionsMission(this.entity.id, RESULT);
    return resultText();
  }

  /** Since it began. */
  get ageTicks(): u32 {
    return host.sessionsAge(this.entity.id);
  }

  /** Its age when an output in `fail.on` first fired, or -1. */
  get failedAt(): i32 {
    return host.sessionsFailedAt(this.entity.id) as i32;
  }

  /** Its age when the output of the objective at that position last fired, or -1. */
  doneAt(objective: i32): i32 {
    return host.sessionsDoneAt(this.entity.id, objective) as i32;
  }

  /** Those who are on the mission. */
  party(): Player[] {
    host.sessionsParty(this.entity.id, RESULT);
    return resultHandles<Player>();
  }

  /** As it was bound. A point reads "x y z yaw". */
  param(name: string): string {
    const key = Utf8.of(name);
    host.sessionsParam(this.entity.id, key.pointer, key.length, RESULT);
    const value = resultText();
    key.release();
    return value;
  }

  /** Up to 16 positions of a name, `name*`, an id or a `${param}`, as the mission would write it. */
  locate(target: string): Vec3[] {
    const text = Utf8.of(target);
    host.sessionsLocate(this.entity.id, text.pointer, text.length, RESULT);
    const lanes = resultPointer();
    const found = new Array<Vec3>(resultLength() / 3);
    for (let index = 0; index < found.length; index++) {
      const first = 3 * index;
      found[index] = new Vec3(
        laneAt(lanes, first),
        laneAt(lanes, first + 1),
        laneAt(lanes, first + 2),
      );
    }
    return found;
  }

  /** Whether it placed or spawned the entity, or leases it exclusively. */
  holds(entity: Entity): bool {
    return host.sessionsHolds(this.entity.id, entity.id);
  }

  /** One of the mission's `state.fields`. True is 1, and it is 0 until it has been set. */
  number(name: string, lane: u32 = 0): f64 {
    const key = Utf8.of(name);
    const value = host.sessionsStateNumber(this.entity.id, key.pointer, key.length, lane);
    key.release();
    return value;
  }

  /** One of the mission's `state.fields`. It is empty until it has been set. */
  text(name: string): string {
    const key = Utf8.of(name);
    host.sessionsStateText(this.entity.id, key.pointer, key.length, RESULT);
    const value = resultText();
    key.release();
    return value;
  }

  /** For its script. The value is given as text, such as `${laps}`, "true" or "0 1 0". */
  set(name: string, value: string): void {
    const key = Utf8.of(name);
    const text = Utf8.of(value);
    host.sessionsSetState(key.pointer, key.length, text.pointer, text.length);
    key.release();
  }

  /** Fires the objective's `OnBegin`. */
  announceBegun(objective: i32): void {
    host.hostingAnnounce(this.entity.id, objective, false);
  }

  /** Fires the objective's `OnDone`, once, and adds its `reward` to what success pays. */
  announceDone(objective: i32): void {
    host.hostingAnnounce(this.entity.id, objective, true);
  }

  /** When the system returns. On success the kernel writes its consequences, and pays. */
  end(outcome: Outcome): void {
    host.hostingEnd(this.entity.id, outcome);
  }

  /** Asks for it to be moved to a private instance. False if none is free. */
  evacuate(): bool {
    return host.hostingEvacuate(this.entity.id);
  }
}

/** Asks for a run of any mod's mission. The session exists from the next call. */
export class SessionRequest {
  private readonly mission: string;
  private params: string = "";
  private readonly party: u32[] = [];

  /** By the id of the mission's document. */
  constructor(mission: string) {
    this.mission = mission;
  }

  /** For a parameter of the type `reg`, `iid` or `int`. */
  bind(name: string, value: string): void {
    this.params += `${name}\n${value.replaceAll("\n", " ")}\n`;
  }

  /** For a parameter that is a point. Yaw is anticlockwise from north. */
  bindPoint(name: string, position: Vec3, yawRad: f32 = 0): void {
    this.bind(name, `${position.x} ${position.y} ${position.z} ${yawRad}`);
  }

  /** Adds them to the party. */
  invite(player: Player): void {
    this.party.push(player.entity.id);
  }

  /** In the shared world. */
  open(): Verdict {
    return this.send(false);
  }

  /** It then appears in the `Session.all()` of another kernel, to a fresh copy of this mod. */
  openPrivate(): Verdict {
    return this.send(true);
  }

  private send(isPrivate: bool): Verdict {
    const id = Utf8.of(this.mission);
    const params = Utf8.of(this.params);
    const count = this.party.length;
    const party = Scratch.allocate(4 * count);
    for (let index = 0; index < count; index++) store<u32>(party + 4 * index, this.party[index]);
    const verdict = host.hostingOpen(
      id.pointer,
      id.length,
      params.pointer,
      params.length,
      party,
      count,
      isPrivate,
    );
    id.release();
    return verdict as Verdict;
  }
}

/** How a session ended for one player. */
export class SessionResult {
  /** The id of the mission's document. */
  readonly mission: string;
  /** For the whole party. */
  readonly outcome: Outcome;
  /** After the world's caps. */
  readonly money: f64;
  /** How long it took. */
  readonly ticks: u32;

  /**
   * The oldest that waits for the player in the shared world. It is gone when the system returns,
   * so money that the same call adds to a stored wallet is paid exactly once.
   */
  static take(player: Player): SessionResult | null {
    host.hostingTakeResult(player.entity.id, RESULT);
    return resultLength() > 0 ? new SessionResult(resultTexts()) : null;
  }

  private constructor(texts: string[]) {
    this.mission = texts[0];
    this.outcome = i32.parse(texts[1]) as Outcome;
    this.money = f64.parse(texts[2]);
    this.ticks = u32.parse(texts[3]);
  }
}
