import type { ModSet } from "../../packages/mod-set.ts";
import type { World } from "../../runtime/world.ts";
import type { Usage } from "../protocol.ts";

const BYTES_PER_MB = 1024 * 1024;

/** Averages what each mod spends, from one reading to the next. */
export class UsageMeter {
  readonly #world: World;
  readonly #modSet: ModSet;
  readonly #fuel: Float64Array;
  readonly #timeMs: Float64Array;
  #tickMs = 0;
  #ticks = 0;

  constructor(world: World, modSet: ModSet) {
    this.#world = world;
    this.#modSet = modSet;
    this.#fuel = new Float64Array(modSet.mods.length);
    this.#timeMs = new Float64Array(modSet.mods.length);
  }

  /** Call this after each tick, with how long it took. */
  count(tickMs: number): void {
    const mods = this.#world.state.mods.items;
    for (let index = 0; index < mods.length; index++) {
      this.#fuel[index] += mods[index].fuelBudget - mods[index].fuelLeft;
      this.#timeMs[index] += this.#world.lastTickMs(index);
    }
    this.#tickMs += tickMs;
    this.#ticks++;
  }

  read(): Usage {
    const { state, tick, entityCount } = this.#world;
    const ticks = Math.max(1, this.#ticks);
    const mods = this.#world.mods().map((report, index) => {
      const { code, limits } = this.#modSet.mods[index];
      return {
        ...report,
        fuel: this.#fuel[index] / ticks,
        timeMs: this.#timeMs[index] / ticks,
        fuelBudget: state.mods.items[index].fuelBudget,
        memoryLimitBytes: limits.memMB * BYTES_PER_MB,
        hasCode: code !== undefined,
      };
    });
    const usage = { tick, tickMs: this.#tickMs / ticks, entities: entityCount, mods };
    this.#fuel.fill(0);
    this.#timeMs.fill(0);
    this.#tickMs = 0;
    this.#ticks = 0;
    return usage;
  }
}
