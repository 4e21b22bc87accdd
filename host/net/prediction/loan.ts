// A stand-in that the guest has struck moves by their own physics, until the server's copy has
// been struck too and the news of it has come back.
import type { Assembly } from "../../../kernel/physics/bodies/assembly.ts";
import type { Part } from "../../../kernel/physics/bodies/part.ts";
import { worksOn } from "../../../kernel/prediction/systems.ts";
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
import { KEPT_STEPS } from "../step-log.ts";
import { componentsBesidesMotion, setComponent } from "./copies.ts";
import { holdUp, place } from "./steering.ts";

/** For the row that shows a blow to leave the server. */
const NEWS_TICKS = 4;
/** After its last touch, however long the server's copy goes on rolling. */
const MAX_IDLE_TICKS = 180;
/** Once the server's copy has gone this far another way, it is no use to go on. */
const PARTED_M = 1.5;
/** What is still being touched after this long is cargo, which is put back if it strays this far. */
const CARGO_TICKS = 60;
const CARGO_STRAY_M = 0.5;
/** Cargo rattles, so it is not touched in every tick. */
const RATTLE_TICKS = 6;

export function isAtRest({ rows }: MirroredThing): boolean {
  return rows.every((row) => row?.isAtRest ?? true);
}

export class Loan {
  /** The last tick in which the guest's body touched it, or touched what struck it. */
  touchedAt = -Infinity;
  readonly #state: WorldState;
  readonly #mirror: Mirror;
  readonly #thing: MirroredThing;
  readonly #assembly: Assembly;
  readonly #since: number;
  /** A system that does not run for it here may be all that holds it up, as one does what floats. */
  readonly #isBorne: boolean;
  /** Where it has lately been, by tick. */
  readonly #trail = new Map<number, Vec3>();

  constructor(state: WorldState, mirror: Mirror, thing: MirroredThing, assembly: Assembly) {
    this.#state = state;
    this.#mirror = mirror;
    this.#thing = thing;
    this.#assembly = assembly;
    this.#since = state.tick;
    const records = mirror.componentsOf(thing.eid);
    for (const type of componentsBesidesMotion(state)) {
      setComponent(state, thing.eid, type, records.get(type.handle));
    }
    this.#isBorne = state.systems.some(
      (system) => system.isDeterministic && worksOn(state, system, thing.eid),
    );
  }

  /** Before a step that ends at the server's `tick`. False once the loan is over. */
  keepVehicle(tick: number): boolean {
    if (this.#mirror.tick > this.touchedAt + NEWS_TICKS) return false;
    this.#holdUp(tick);
    return this.#idleTicks <= MAX_IDLE_TICKS;
  }

  /** Before a step. A prop is drawn late, so it is kept until it lies still, or it would be seen to go back. */
  keepProp(): boolean {
    const { shownTick } = this.#mirror;
    const { tick } = this.#state;
    this.#trail.set(tick, this.#assembly.parts[0].pose.position);
    this.#trail.delete(tick - KEPT_STEPS);
    if (this.#isBorne) this.#holdUp(shownTick);
    if (this.#idleTicks <= RATTLE_TICKS) {
      if (tick - this.#since > CARGO_TICKS) this.#restow();
      return true;
    }
    const isSettled = isAtRest(this.#thing) && shownTick >= this.#thing.rowTick;
    if (isSettled && shownTick > this.touchedAt + NEWS_TICKS) return false;
    return !this.#hasParted(Math.floor(shownTick)) && this.#idleTicks <= MAX_IDLE_TICKS;
  }

  get #idleTicks(): number {
    return this.#state.tick - this.touchedAt;
  }

  get #bodies(): Part[] {
    return this.#assembly.attached.filter(({ isDynamic, isInEngine }) => isDynamic && isInEngine);
  }

  #poseAt(tick: number, part = 0): Pose {
    return this.#mirror.poseAt(this.#thing.eid, tick, part) as Pose;
  }

  #holdUp(tick: number): void {
    const [from, to] = [this.#poseAt(tick - 1), this.#poseAt(tick)];
    for (const part of this.#bodies) holdUp(this.#state.physics, part, from, to);
  }

  #hasParted(tick: number): boolean {
    const own = this.#trail.get(tick);
    return own !== undefined && lengthOf(subtract(own, this.#poseAt(tick).position)) > PARTED_M;
  }

  /** To where the server has it, relative to the guest's vehicle. */
  #restow(): void {
    const { physics, predicted } = this.#state;
    const { shownTick } = this.#mirror;
    const own = physics.part(predicted as number)?.pose;
    const shown = this.#mirror.poseAt(predicted as number, shownTick);
    if (!own || !shown) return;
    const aboard = ({ index }: Part): Pose =>
      compose(own, relativeTo(shown, this.#poseAt(shownTick, index)));
    const [first] = this.#assembly.parts;
    if (lengthOf(subtract(aboard(first).position, first.pose.position)) <= CARGO_STRAY_M) return;
    for (const part of this.#bodies) place(physics, part, aboard(part));
  }
}
