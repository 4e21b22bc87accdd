import {
  type Driving,
  isSound,
  type Motion,
  motionOf,
  type Walking,
} from "../../../kernel/ownership/motion.ts";
import type { EntityRef } from "../../../kernel/ownership/ownership.ts";
import { ANGULAR_VELOCITY, VELOCITY } from "../../../kernel/physics/engine/engine.ts";
import type { Player } from "../../../kernel/players/player.ts";
import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import { add, dot, lengthOf, subtract, type Vec3, vectorAt } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { CorrectionReason } from "./exchange.ts";
import {
  drivingGap,
  floorVelocityOf,
  type Gap,
  isSameFloor,
  lessSluggishness,
  NO_GAP,
  walkingGap,
} from "./gap.ts";
import { isAmongOthers, jostledGap } from "./jostling.ts";
import { isNegligible, type Leeway } from "./leeway.ts";
import { isDriveObstructed, isWalkObstructed } from "./obstruction.ts";

/** Reports that cannot be believed are ignored for this long, since two runs of a crash differ at first. */
const PATIENCE_TICKS = 12;
/** A change of velocity in one tick that no engine, tyre or leg makes. */
const JOLT_MS = 1;
/** A rebound keeps less than this share of a jolt. What keeps more has been struck. */
const REBOUND_SHARE = 0.6;
/** With no more change than this in a tick, a step more or less changes only where a body is. */
const STEADY_MS = 0.06;
const RESTING_MS = 0.05;
const MAX_LOST_M = 15;
/** For how long a jolt, a lapse or a moving floor explains a disagreement. */
const MEMORY_TICKS = 60;
/** Past this, others would see too long a jump back. */
const MAX_REWIND_TICKS = 20;

/** One body under one epoch. It follows the server's copy, and judges the owner's reports by it. */
export class Tenure implements EntityRef {
  readonly state: WorldState;
  readonly entity: number;
  readonly epoch: number;
  /** How the coming tick is to find the body, if not as the last one left it. */
  move: Motion | undefined;
  /** Why its owner is to be corrected, once they are. */
  verdict: CorrectionReason | undefined;
  readonly #player: Player;
  readonly #leeway: Leeway;
  readonly #keyvalues: object | undefined;
  #own: Motion;
  #velocity: Vec3;
  #changeMs = 0;
  #believed: Motion;
  #stepsSinceBelieved = 0;
  #lostM = 0;
  #doubtedAt: number | undefined;
  #joltedAt = -Infinity;
  #struckAt = -Infinity;
  #lapsedAt = -Infinity;
  #floor: { velocity: Vec3; tick: number } | undefined;
  /** The body as its owner's steps ran out. */
  #parted: { motion: Motion; tick: number; triggers: string } | undefined;

  /** The leeway is the player's, so that being corrected does not refill it. */
  constructor(state: WorldState, player: Player, ref: EntityRef, leeway: Leeway) {
    this.state = state;
    this.entity = ref.entity;
    this.epoch = ref.epoch;
    this.#player = player;
    this.#leeway = leeway;
    this.#keyvalues = state.instances.of(ref.entity)?.kv;
    this.#own = motionOf(state, ref.entity);
    this.#believed = this.#own;
    this.#velocity = this.#velocityOf(this.#own);
  }

  /** Relative to its floor, for a walker. */
  get #speedMs(): number {
    const own = this.#own;
    return lengthOf(own.kind === "walking" ? own.velocity : this.#velocity);
  }

  /** After each tick. */
  observe(): void {
    const { tick } = this.state;
    const before = this.#velocity;
    this.move = undefined;
    if (this.state.instances.of(this.entity)?.kv !== this.#keyvalues) this.verdict = "refitted";
    this.#own = motionOf(this.state, this.entity);
    this.#velocity = this.#velocityOf(this.#own);
    const change = subtract(this.#velocity, before);
    this.#changeMs = lengthOf(change);
    if (this.#speedMs <= RESTING_MS) this.#lostM = 0;
    const floor = this.#player.gait.platform;
    if (floor) this.#floor = { velocity: floor.velocity, tick };
    // Jumping and landing are a walker's own doing.
    this.#noteJolt(this.#own.kind === "walking" ? [change[0], 0, change[2]] : change);
  }

  /** The coming tick has no step of the owner's, so the copy runs on with the controls that it has. */
  coast(): void {
    this.#parted ??= {
      motion: this.#own,
      tick: this.state.tick,
      triggers: this.#player.triggers.join(),
    };
  }

  /** The steps have come. False if the copy cannot go back to play them, having met with something. */
  rewind(): boolean {
    const parted = this.#parted;
    const { tick } = this.state;
    this.#parted = undefined;
    if (!parted) return true;
    this.#lapsedAt = tick;
    if (tick - parted.tick > MAX_REWIND_TICKS || this.#joltedAt > parted.tick) return false;
    // It would set them off a second time.
    if (this.#player.triggers.join() !== parted.triggers) return false;
    this.#adopt(parted.motion);
    const lostM = (this.#speedMs * (tick - parted.tick)) / TICKS_PER_SECOND;
    this.#lostM = Math.min(MAX_LOST_M, this.#lostM + lostM);
    return true;
  }

  /** The coming tick runs one of the owner's steps. */
  countStep(): void {
    this.#stepsSinceBelieved++;
    this.#leeway.refill(this.#own.kind, this.#speedMs);
  }

  /**
   * Whether a step may be passed over, to shorten the queue, and its travel taken on trust. Only
   * ground that rewinding has cost them can be made up so, or a fast clock would be a fast car.
   */
  catchUp(): boolean {
    const own = this.#own;
    if (this.#changeMs > STEADY_MS || this.#doubtedAt !== undefined) return false;
    if (this.#speedMs <= RESTING_MS) return true;
    const stepM = this.#speedMs / TICKS_PER_SECOND;
    if (stepM > this.#lostM) return false;
    const spinRads = own.kind === "driving" ? lengthOf(vectorAt(own.lanes, ANGULAR_VELOCITY)) : 0;
    this.#lostM -= stepM;
    this.#stepsSinceBelieved++;
    this.#leeway.allowForStep(this.#speedMs, spinRads);
    return true;
  }

  /** For the step that was played in the last tick. */
  judge(reported: Motion): void {
    const gap = isSound(reported) ? this.#gapTo(reported) : undefined;
    if (gap && isNegligible(gap) && !this.#isElsewhere(reported)) {
      this.#believe(this.#own);
      return;
    }
    const cost = gap && this.#costOf(gap, reported);
    if (!cost || !this.#leeway.covers(cost)) this.#doubt(this.#likelyCause());
    else if (this.#isObstructed(reported)) this.#doubt("obstructed");
    else this.#accept(reported, cost);
  }

  #gapTo(reported: Motion): Gap | undefined {
    const own = this.#own;
    if (own.kind === "driving") {
      return reported.kind === "driving" ? drivingGap(own, reported) : undefined;
    }
    if (reported.kind !== "walking") return undefined;
    const floor = this.#floor && this.#isRecent(this.#floor.tick) ? this.#floor : undefined;
    return walkingGap(this.state, own, reported, floor?.velocity);
  }

  /** A walker's gap leaves out what a floor's lateness explains, though that is still a move. */
  #isElsewhere(reported: Motion): boolean {
    const own = this.#own;
    if (reported.kind !== "walking" || own.kind !== "walking") return false;
    const positionM = lengthOf(subtract(reported.position, own.position));
    return !isSameFloor(own, reported) || !isNegligible({ ...NO_GAP, positionM });
  }

  /** The part of a gap that is not excused. Nothing is, when it would undo a blow. */
  #costOf(gap: Gap, reported: Motion): Gap {
    const [own, believed] = [this.#own, this.#believed];
    if (this.#isRecent(this.#struckAt)) return gap;
    if (own.kind === "driving") return lessSluggishness(gap, own, believed as Driving);
    if (!isAmongOthers(this.state, this.#player)) return gap;
    const steps = this.#stepsSinceBelieved;
    return jostledGap(own, reported as Walking, believed as Walking, steps) ?? gap;
  }

  #accept(reported: Motion, cost: Gap): void {
    const own = this.#own;
    // Whether they may jump is never the owner's to say.
    const motion =
      reported.kind === "walking" && own.kind === "walking"
        ? { ...reported, airTicks: own.airTicks, jumpTicks: own.jumpTicks }
        : reported;
    this.#leeway.spend(cost);
    this.#floor = undefined;
    this.#adopt(motion);
    this.#believe(motion);
  }

  #isObstructed(motion: Motion): boolean {
    const own = this.#own;
    if (motion.kind === "driving") return isDriveObstructed(this.state, this.entity, motion);
    return own.kind !== "walking" || isWalkObstructed(this.state, own, motion);
  }

  #adopt(motion: Motion): void {
    this.move = motion;
    this.#own = motion;
    this.#velocity = this.#velocityOf(motion);
  }

  #believe(motion: Motion): void {
    this.#believed = motion;
    this.#stepsSinceBelieved = 0;
    this.#doubtedAt = undefined;
  }

  #doubt(reason: CorrectionReason): void {
    this.#doubtedAt ??= this.state.tick;
    if (this.state.tick - this.#doubtedAt >= PATIENCE_TICKS) this.verdict = reason;
  }

  #likelyCause(): CorrectionReason {
    if (this.#isRecent(this.#joltedAt)) return "pushed";
    return this.#isRecent(this.#lapsedAt) ? "late" : "implausible";
  }

  #noteJolt(change: Vec3): void {
    const joltMs = lengthOf(change);
    if (joltMs <= JOLT_MS) return;
    const isStruck = dot(this.#velocity, change) > REBOUND_SHARE * joltMs * joltMs;
    const isDriving = this.#own.kind === "driving";
    if (isStruck) this.#struckAt = this.state.tick;
    else if (isDriving) this.#leeway.allowForCrash(joltMs);
    if (isStruck || isDriving) this.#joltedAt = this.state.tick;
  }

  #isRecent(tick: number): boolean {
    return this.state.tick - tick <= MEMORY_TICKS;
  }

  /** In the world's frame. */
  #velocityOf(motion: Motion): Vec3 {
    if (motion.kind === "driving") return vectorAt(motion.lanes, VELOCITY);
    return add(motion.velocity, floorVelocityOf(this.state, motion));
  }
}
