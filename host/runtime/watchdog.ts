// Fuel does not bound time: 5M fuel usually takes under 2 ms, but chasing pointers through a large
// memory can take hundreds of times that. The clock never changes the world directly. It only
// proposes an input, which a recording keeps, so that a replay is exact on any machine.
import type { Input } from "../../kernel/kernel.ts";
import type { Mod } from "../../kernel/mod/mod.ts";

/** A mod may take this long a tick for each 5M of its fuel budget, and never less than this. */
const ALLOWED_MS = 16;
const FUEL_PER_ALLOWANCE = 5_000_000;
/** One tick adds no more, so that a paused process or a sleeping laptop blames nobody. */
const MAX_DEBT_PER_TICK_MS = 500;
const DEBT_TO_SUSPEND_MS = 1500;

/** Finds mods that are slow tick after tick. Time over the allowance is debt; time under repays it. */
export class Watchdog {
  readonly #mods: readonly Mod[];
  readonly #indexOf: Map<Mod, number>;
  readonly #now: () => number;
  // In typed arrays, where a fraction is stored without allocating.
  readonly #markMs = new Float64Array(1);
  readonly #tickMs: Float64Array;
  readonly #debtMs: Float64Array;

  constructor(mods: readonly Mod[], now: () => number) {
    this.#mods = mods;
    this.#indexOf = new Map(mods.map((mod, index) => [mod, index]));
    this.#now = now;
    this.#tickMs = new Float64Array(mods.length);
    this.#debtMs = new Float64Array(mods.length);
  }

  beginTick(): void {
    this.#tickMs.fill(0);
    this.#markMs[0] = this.#now();
  }

  /** The time since the last call ended was no mod's. */
  skip(): void {
    this.#markMs[0] = this.#now();
  }

  /** Bills the time since the last call ended, which includes this one's commit and any retries. */
  endCall(mod: Mod): void {
    const nowMs = this.#now();
    this.#tickMs[this.#indexOf.get(mod) as number] += nowMs - this.#markMs[0];
    this.#markMs[0] = nowMs;
  }

  /** What the mod at this place in the load order has taken since the tick began. */
  tickMsOf(index: number): number {
    return this.#tickMs[index];
  }

  /** Adds to `inputs` a suspension for each mod that has run up too much debt. */
  endTick(inputs: Input[]): void {
    for (let index = 0; index < this.#mods.length; index++) {
      const mod = this.#mods[index];
      const allowedMs = ALLOWED_MS * Math.max(1, mod.fuelBudget / FUEL_PER_ALLOWANCE);
      const overMs = Math.min(this.#tickMs[index] - allowedMs, MAX_DEBT_PER_TICK_MS);
      this.#debtMs[index] = Math.max(0, this.#debtMs[index] + overMs);
      if (this.#debtMs[index] <= DEBT_TO_SUSPEND_MS) continue;
      this.#debtMs[index] = 0;
      inputs.push({ kind: "suspend-slow-mod", mod: mod.id });
    }
  }
}
