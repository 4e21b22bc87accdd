// Counting fuel by function slows code down, which would spoil the times and could get a mod
// suspended. So the real run is only timed, and a copy of the world then repeats it with probes.

import { addTo } from "../../../kernel/collections/lists-by-key.ts";
import type { System } from "../../../kernel/schedule/system.ts";
import { WasmProgram } from "../wasm-program.ts";
import { World, type WorldOptions, type WorldSnapshot } from "../world.ts";
import type { WorldInput } from "../world-input.ts";
import { type Flame, type FunctionFuel, fuelByFunction } from "./flame.ts";
import { FuelCount, type SystemFuel } from "./fuel-count.ts";

export interface SystemProfile extends SystemFuel {
  id: string;
  /** With its host calls and its commit. */
  timeMs: number;
}

/** Each figure is for the whole run. */
export interface ModProfile {
  id: string;
  fuel: number;
  timeMs: number;
  systems: SystemProfile[];
  /** Their `selfFuel` adds up to the mod's `fuel`. */
  functions: FunctionFuel[];
}

export interface Profile {
  ticks: number;
  /** Whole ticks: the mods, and the kernel's own work. */
  timeMs: number;
  mods: ModProfile[];
}

export interface Profiled {
  profile: Profile;
  /** By mod id. */
  flames: Map<string, Flame[]>;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, one) => total + one, 0);
}

export class Profiler {
  readonly #inputs = new Map<number, WorldInput[]>();
  readonly #systemMs = new Map<string, number>();
  /** What each mod had taken of this tick when its last call ended. */
  readonly #soFarMs = new Map<string, number>();
  #world: World | undefined;
  #first: WorldSnapshot | undefined;
  #timeMs = 0;

  /** For the world that is to be profiled. */
  readonly listeners: Required<Pick<WorldOptions, "onInput" | "onCallEnd">> = {
    onInput: (input, tick) => addTo(this.#inputs, tick, input),
    onCallEnd: (system) => this.#time(system),
  };

  /** In place of the world's own `step`. */
  step(world: World): void {
    // Inputs that are waiting will be heard of when the tick takes them.
    this.#first ??= { ...world.snapshot(), pendingInputs: [] };
    this.#world = world;
    this.#soFarMs.clear();
    const startedMs = performance.now();
    world.step();
    this.#timeMs += performance.now() - startedMs;
  }

  finish(world: World): Profiled {
    const copy = World.restore(world.modSet, this.#first ?? world.snapshot(), {
      clock: false,
      isReplay: true,
    });
    const ticks = world.tick - copy.tick;
    const counts = this.#repeat(copy, world.tick);
    if (copy.hash() !== world.hash()) throw new Error("The profiled copy of the run diverged.");

    const flames = new Map([...counts].map(([id, count]) => [id, count.flames()]));
    const mods = [...counts].map(([id, count]): ModProfile => {
      const own = copy.state.systems.filter(({ mod }) => mod.id === id);
      const systems = own.map((system) => this.#profileOf(system, count));
      const called = (flames.get(id) ?? []).flatMap(({ children }) => [...children.values()]);
      return {
        id,
        fuel: sum(systems.map(({ fuel }) => fuel)),
        timeMs: sum(systems.map(({ timeMs }) => timeMs)),
        systems,
        functions: fuelByFunction(called),
      };
    });
    return { profile: { ticks, timeMs: this.#timeMs, mods }, flames };
  }

  #time({ id, mod }: System): void {
    const world = this.#world as World;
    const soFarMs = world.lastTickMs(world.state.mods.items.indexOf(mod));
    const callMs = soFarMs - (this.#soFarMs.get(mod.id) ?? 0);
    this.#soFarMs.set(mod.id, soFarMs);
    this.#systemMs.set(id, (this.#systemMs.get(id) ?? 0) + callMs);
  }

  #repeat(copy: World, lastTick: number): Map<string, FuelCount> {
    const counts = new Map<string, FuelCount>();
    for (const mod of copy.modSet.mods) {
      const { program } = copy.state.mods.named(mod.id);
      if (!mod.code || !(program instanceof WasmProgram)) continue;
      counts.set(mod.id, new FuelCount(mod, mod.code, program));
    }
    while (copy.tick < lastTick) {
      for (const input of this.#inputs.get(copy.tick) ?? []) copy.queueInput(input);
      copy.step();
    }
    return counts;
  }

  #profileOf(system: System, count: FuelCount): SystemProfile {
    const { calls, fuel, peakFuel } = count.of(system);
    return { id: system.id, calls, fuel, peakFuel, timeMs: this.#systemMs.get(system.id) ?? 0 };
  }
}
