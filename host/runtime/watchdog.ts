// Fuel does not bound time: 5M fuel usually takes under 2 ms, but chasing pointers through a large
// memory can take hundreds of times that. The clock never changes the world directly. It only
// proposes an input, which a recording keeps, so that a replay is exact on any machine.
import type { Input } from "../../kernel/kernel.ts";
import type { Mod } from "../../kernel/mod/mod.ts";
import { busiestMod } from "../../kernel/physics/busiest-mod.ts";
import type { Physics } from "../../kernel/physics/physics.ts";

/** A mod may take this long a tick for each 5M of its fuel budget, and never less than this. */
const ALLOWED_MS = 16;
const FUEL_PER_ALLOWANCE = 5_000_000;
/** The physics step serves every mod, so it is allowed more. */
const PHYSICS_ALLOWED_MS = 32;
/** One tick adds no more, so that a paused process or a sleeping laptop blames nobody. */
const MAX_DEBT_PER_TICK_MS = 500;
const DEBT_TO_SUSPEND_MS = 1500;
/** How busy the machine is, is measured again whenever a sixth of that seems to have built up. */
const OVERRUN_TO_MEASURE_MS = 250;

/**
 * Finds mods that are slow tick after tick. Time over the allowance is debt; time under repays it.
 * On a busy machine only this thread's share of the time counts, since the rest was spent waiting.
 */
export class Watchdog {
  readonly #mods: readonly Mod[];
  readonly #indexOf: Map<Mod, number>;
  readonly #now: () => number;
  readonly #measureShare: () => number;
  #share = 1;
  // In typed arrays, where a fraction is stored without allocating.
  readonly #markMs = new Float64Array(1);
  /** By load order, and then the physics. */
  readonly #tickMs: Float64Array;
  readonly #debtMs: Float64Array;
  /** Debt by the clock alone, since the share was last measured. */
  readonly #overrunMs: Float64Array;

  constructor(mods: readonly Mod[], now: () => number, measureShare: () => number) {
    this.#mods = mods;
    this.#indexOf = new Map(mods.map((mod, index) => [mod, index]));
    this.#now = now;
    this.#measureShare = measureShare;
    this.#overrunMs = new Float64Array(mods.length + 1);
    this.#tickMs = new Float64Array(mods.length + 1);
    this.#debtMs = new Float64Array(mods.length + 1);
  }

  beginTick(): void {
    this.#tickMs.fill(0);
    this.#markMs[0] = this.#now();
  }

  endPhysics(): void {
    this.#bill(this.#mods.length);
  }

  /** Bills the time since the last call ended, which includes this one's commit and any retries. */
  endCall(mod: Mod): void {
    this.#bill(this.#indexOf.get(mod) as number);
  }

  /** Bills work in the middle of one mod's call to another, which is its cause. */
  divert<Result>(payer: Mod, work: () => Result): Result {
    const startedMs = this.#now();
    const result = work();
    const tookMs = this.#now() - startedMs;
    this.#tickMs[this.#indexOf.get(payer) as number] += tookMs;
    this.#markMs[0] += tookMs;
    return result;
  }

  /** What the mod at this place in the load order has taken since the tick began. */
  tickMsOf(index: number): number {
    return this.#tickMs[index];
  }

  /** Adds to `inputs` what is to become of each mod whose code or bodies have run up too much debt. */
  endTick(inputs: Input[], physics: Physics): void {
    const mods = this.#mods;
    for (let index = 0; index < mods.length; index++) {
      const { id, fuelBudget } = mods[index];
      const allowedMs = ALLOWED_MS * Math.max(1, fuelBudget / FUEL_PER_ALLOWANCE);
      if (this.#isOverdrawn(index, allowedMs)) inputs.push({ kind: "suspend-slow-mod", mod: id });
    }
    const culprit = this.#isOverdrawn(mods.length, PHYSICS_ALLOWED_MS) && busiestMod(physics);
    if (culprit) inputs.push({ kind: "bar-slow-bodies", mod: culprit.id });
  }

  #bill(index: number): void {
    const nowMs = this.#now();
    this.#tickMs[index] += nowMs - this.#markMs[0];
    this.#markMs[0] = nowMs;
  }

  /** Settles the tick's account. One that is overdrawn starts again from nothing. */
  #isOverdrawn(index: number, allowedMs: number): boolean {
    const tickMs = this.#tickMs[index];
    this.#overrunMs[index] = Math.max(0, this.#overrunMs[index] + tickMs - allowedMs);
    if (this.#overrunMs[index] > OVERRUN_TO_MEASURE_MS) {
      this.#share = this.#measureShare();
      this.#overrunMs.fill(0);
    }
    const overMs = Math.min(tickMs * this.#share - allowedMs, MAX_DEBT_PER_TICK_MS);
    const debtMs = Math.max(0, this.#debtMs[index] + overMs);
    const isOverdrawn = debtMs > DEBT_TO_SUSPEND_MS;
    this.#debtMs[index] = isOverdrawn ? 0 : debtMs;
    return isOverdrawn;
  }
}
