import { MB } from "../../../kernel/formats/limits.ts";
import type { World } from "../world.ts";
import type { Usage } from "./protocol.ts";

/** Averages what each mod spends where one player is, from one reading to the next. */
export class UsageMeter {
  readonly #world: World;
  readonly #slot: number;
  readonly #fuel: Float64Array;
  readonly #timeMs: Float64Array;
  #tickMs = 0;
  #ticks = 0;

  constructor(world: World, slot: number) {
    const { modSet } = world;
    this.#world = world;
    this.#slot = slot;
    this.#fuel = new Float64Array(modSet.mods.length);
    this.#timeMs = new Float64Array(modSet.mods.length);
  }

  /** Call this after each tick, with how long it took. */
  count(tickMs: number): void {
    const realm = this.#world.realmOf(this.#slot);
    const mods = realm.state.mods.items;
    for (let index = 0; index < mods.length; index++) {
      this.#fuel[index] += mods[index].fuelBudget - mods[index].fuelLeft;
      this.#timeMs[index] += realm.lastTickMs(index);
    }
    this.#tickMs += tickMs;
    this.#ticks++;
  }

  read(): Usage {
    const { tick, modSet } = this.#world;
    const realm = this.#world.realmOf(this.#slot);
    const { state, entityCount } = realm;
    const ticks = Math.max(1, this.#ticks);
    const mods = realm.mods(modSet).map((report, index) => {
      const { code, limits } = modSet.mods[index];
      return {
        ...report,
        fuel: this.#fuel[index] / ticks,
        timeMs: this.#timeMs[index] / ticks,
        fuelBudget: state.mods.items[index].fuelBudget,
        memoryLimitBytes: limits.memMB * MB,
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
