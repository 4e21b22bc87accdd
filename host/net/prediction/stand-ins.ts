// Others' things near a guest, in the guest's own kernel. Each follows the mirror, but has its true
// mass, and when the guest strikes one it is on loan to their physics until the server has caught up.
import type { Assembly } from "../../../kernel/physics/bodies/assembly.ts";
import { setPose } from "../../../kernel/space/entity-pose.ts";
import { lengthOf, type Pose, subtract, type Vec3 } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { Mirror } from "../mirror/mirror.ts";
import type { MirroredThing } from "../mirror/things.ts";
import { addThing, removeEntity, setCondition } from "./copies.ts";
import { isAtRest, Loan } from "./loan.ts";
import { settle, steer } from "./steering.ts";
import { Surveyor } from "./survey.ts";

interface StandIn {
  thing: MirroredThing;
  isVehicle: boolean;
  /** Of the condition that its bodies were given. */
  condition: string;
  /** The `rowTick` as of which it lies asleep. */
  settledAs?: number;
  loan?: Loan;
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
      const { loan, isVehicle } = standIn;
      if (isVehicle ? loan?.keepVehicle(tick) : loan?.keepProp()) continue;
      standIn.loan = undefined;
      this.#follow(standIn, tick);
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
    for (const part of assembly?.parts ?? []) {
      if (!part.isInEngine) continue;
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
    const assembly = this.#assemblyOf(standIn.thing.eid);
    if (!assembly?.parts.some(({ isDynamic, isInEngine }) => isDynamic && isInEngine)) return;
    standIn.settledAs = undefined;
    standIn.loan ??= new Loan(this.#state, this.#mirror, standIn.thing, assembly);
    standIn.loan.touchedAt = Math.max(standIn.loan.touchedAt, touchedAt);
  }
}
