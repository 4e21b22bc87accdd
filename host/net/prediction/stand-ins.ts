// Others' things near a guest, in the guest's own kernel. Each follows the mirror, but has its true
// mass, and when the guest strikes one it is on loan to their physics until the server has caught up.
import type { Assembly } from "../../../kernel/physics/bodies/assembly.ts";
import type { Part } from "../../../kernel/physics/bodies/part.ts";
import { setPose } from "../../../kernel/space/entity-pose.ts";
import {
  compose,
  lengthOf,
  type Pose,
  relativeTo,
  subtract,
  type Vec3,
} from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { Mirror } from "../mirror/mirror.ts";
import type { MirroredThing } from "../mirror/things.ts";
import { addThing, removeEntity, setCondition } from "./copies.ts";
import { holdUp, place, settle, steer } from "./steering.ts";
import { Surveyor } from "./survey.ts";

/** For the row that shows a blow to leave the server. */
const NEWS_TICKS = 4;
/** After its last touch, however long the server's copy goes on rolling. */
const MAX_LOAN_TICKS = 180;
/** A load that has been carried for this long is put back if it is this far from the server's. */
const CARGO_TICKS = 120;
const CARGO_STRAY_M = 0.5;

interface StandIn {
  thing: MirroredThing;
  isVehicle: boolean;
  /** Of the condition that its bodies were given. */
  condition: string;
  /** The `rowTick` as of which it lies asleep. */
  settledAs?: number;
  loan?: { since: number; touchedAt: number };
}

/** The server's moments that a step ends at. */
export interface Moments {
  /** For vehicles. A driver meets them where the server's copy will. */
  traffic: number;
  others: number;
}

function conditionOf({ loose, passable, isAbsent, isTied }: MirroredThing): string {
  return `${loose} ${passable} ${isAbsent} ${isTied}`;
}

function isAtRest({ rows }: MirroredThing): boolean {
  return rows.every((row) => row?.isAtRest ?? true);
}

export class StandIns {
  /** The entities of the vehicles that are within sight. */
  traffic: readonly number[] = [];
  readonly #state: WorldState;
  readonly #mirror: Mirror;
  readonly #surveyor: Surveyor;
  readonly #all = new Map<number, StandIn>();

  constructor(state: WorldState, mirror: Mirror) {
    this.#state = state;
    this.#mirror = mirror;
    this.#surveyor = new Surveyor(state, mirror);
    state.physics.onContact = (first, second) => {
      this.#touch(first.entity, second.entity);
      this.#touch(second.entity, first.entity);
    };
  }

  get entities(): Iterable<number> {
    return this.#all.keys();
  }

  /** Those that the guest's own physics is moving. */
  get loans(): Assembly[] {
    return [...this.#all].flatMap(([eid, { loan }]) => (loan && this.#assemblyOf(eid)) ?? []);
  }

  /** Adds what has come near, and drops what has not stayed. */
  survey(centre: Vec3): void {
    const { near, traffic } = this.#surveyor.around(centre, (eid) => this.#all.has(eid));
    const own = this.#state.predicted;
    this.traffic = traffic.filter((eid) => eid !== own);
    for (const [eid, { thing }] of this.#all) if (!near.has(thing)) this.remove(eid);
    for (const thing of near) {
      if (this.#state.entities.groupOf(thing.eid)) continue;
      addThing(this.#state, thing, this.#poseAt(thing, this.#mirror.shownTick));
      const isVehicle = this.#surveyor.isVehicle(thing);
      this.#all.set(thing.eid, { thing, isVehicle, condition: "" });
    }
  }

  remove(eid: number): void {
    if (this.#all.delete(eid)) removeEntity(this.#state, eid);
  }

  /** Before each step. */
  steer(moments: Moments): void {
    for (const [eid, standIn] of this.#all) {
      if (this.#mirror.things.get(eid) !== standIn.thing) this.remove(eid);
      else this.#refit(standIn, moments);
    }
    this.#state.physics.gateway.open(true);
    for (const standIn of this.#all.values()) {
      const tick = standIn.isVehicle ? moments.traffic : moments.others;
      if (standIn.loan) this.#oversee(standIn, standIn.loan, tick);
      if (!standIn.loan) this.#follow(standIn, tick);
    }
  }

  /** After each step on foot. A walker leans on a vehicle, and may be standing in it. */
  lendShoved(): void {
    for (const { entity } of this.#state.physics.pushes.waiting.keys()) {
      const standIn = this.#all.get(entity);
      if (standIn && !standIn.isVehicle) this.#lend(standIn, this.#state.tick);
    }
  }

  /**
   * Puts everything as the server had it at a handover. What was moving within reach of the guest's
   * body is cargo, or has just been struck, and goes on from there by their own physics.
   */
  rewind(moments: Moments, centre: Vec3, reachM: number): void {
    const { tick } = this.#state;
    for (const standIn of this.#all.values()) {
      standIn.loan = undefined;
      standIn.settledAs = undefined;
    }
    this.steer(moments);
    for (const standIn of this.#all.values()) {
      const { thing, isVehicle } = standIn;
      if (isVehicle || isAtRest(thing)) continue;
      if (lengthOf(subtract(this.#poseAt(thing, tick).position, centre)) > reachM) continue;
      this.#lend(standIn, tick);
      if (standIn.loan) this.#follow(standIn, tick + 1);
    }
  }

  #assemblyOf(eid: number): Assembly | undefined {
    return this.#state.physics.assemblies.byEntity.get(eid);
  }

  #bodiesOf({ thing }: StandIn): Part[] {
    return this.#assemblyOf(thing.eid)?.parts.filter(({ isInEngine }) => isInEngine) ?? [];
  }

  #poseAt({ eid }: MirroredThing, tick: number, part = 0): Pose {
    return this.#mirror.poseAt(eid, tick, part) as Pose;
  }

  #refit(standIn: StandIn, { others }: Moments): void {
    const { thing } = standIn;
    if (standIn.settledAs === thing.rowTick) return;
    const assembly = this.#assemblyOf(thing.eid);
    const condition = conditionOf(thing);
    if (!assembly || condition === standIn.condition) return;
    Object.assign(standIn, { condition, loan: undefined });
    setCondition(this.#state, assembly, thing);
    for (const part of assembly.parts) part.pose = this.#poseAt(thing, others, part.index);
  }

  #follow(standIn: StandIn, tick: number): void {
    const { physics } = this.#state;
    const { thing } = standIn;
    const assembly = this.#assemblyOf(thing.eid);
    const isAsleep = standIn.settledAs === thing.rowTick;
    if (isAsleep && !assembly?.parts.some(({ isAwake }) => isAwake)) return;
    const isStill = isAtRest(thing) && tick - 1 >= thing.rowTick;
    standIn.settledAs = isStill ? thing.rowTick : undefined;
    for (const part of this.#bodiesOf(standIn)) {
      const to = this.#poseAt(thing, tick, part.index);
      if (isStill) settle(physics, part, to);
      else steer(physics, part, this.#poseAt(thing, tick - 1, part.index), to);
    }
    if (assembly) physics.columns.publishMotion(assembly);
    else setPose(this.#state, thing.eid, this.#poseAt(thing, tick));
  }

  #touch(by: number, touched: number): void {
    const standIn = this.#all.get(touched);
    const { predicted, players, tick } = this.#state;
    const isWalking = players.isPlayer(predicted as number);
    if (!standIn || (isWalking && standIn.isVehicle)) return;
    // What a struck thing strikes is lent until the same time, so a heap cannot keep itself on loan.
    const touchedAt = by === predicted && !isWalking ? tick : this.#all.get(by)?.loan?.touchedAt;
    if (touchedAt !== undefined) this.#lend(standIn, touchedAt);
  }

  #lend(standIn: StandIn, touchedAt: number): void {
    if (!this.#bodiesOf(standIn).some(({ isDynamic }) => isDynamic)) return;
    standIn.settledAs = undefined;
    standIn.loan ??= { since: touchedAt, touchedAt };
    standIn.loan.touchedAt = Math.max(standIn.loan.touchedAt, touchedAt);
  }

  #oversee(standIn: StandIn, loan: NonNullable<StandIn["loan"]>, tick: number): void {
    const mirror = this.#mirror;
    const { thing, isVehicle } = standIn;
    const idleTicks = this.#state.tick - loan.touchedAt;
    const hasCaughtUp = (isVehicle ? mirror.tick : mirror.shownTick) > loan.touchedAt + NEWS_TICKS;
    const isOver = isVehicle || (isAtRest(thing) && mirror.shownTick >= thing.rowTick);
    if ((hasCaughtUp && isOver) || idleTicks > MAX_LOAN_TICKS) standIn.loan = undefined;
    else if (isVehicle) this.#holdUp(standIn, tick);
    else if (idleTicks <= 1 && this.#state.tick - loan.since > CARGO_TICKS) this.#restow(standIn);
  }

  #holdUp(standIn: StandIn, tick: number): void {
    const [from, to] = [tick - 1, tick].map((when) => this.#poseAt(standIn.thing, when));
    for (const part of this.#bodiesOf(standIn)) {
      if (part.isDynamic && !part.isLoose) holdUp(this.#state.physics, part, from, to);
    }
  }

  /** To where the server has it, relative to the guest's vehicle. */
  #restow(standIn: StandIn): void {
    const { physics, predicted } = this.#state;
    const { shownTick } = this.#mirror;
    const own = physics.part(predicted as number)?.pose;
    const shown = this.#mirror.poseAt(predicted as number, shownTick);
    if (!own || !shown) return;
    const bodies = this.#bodiesOf(standIn).filter(({ isLoose }) => !isLoose);
    const poses = bodies.map(({ index }) =>
      compose(own, relativeTo(shown, this.#poseAt(standIn.thing, shownTick, index))),
    );
    const strayM = bodies[0] && lengthOf(subtract(poses[0].position, bodies[0].pose.position));
    if (!(strayM > CARGO_STRAY_M)) return;
    for (const [at, part] of bodies.entries()) place(physics, part, poses[at]);
  }
}
