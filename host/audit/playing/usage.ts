import type { SystemCall } from "../../../kernel/call/system-call.ts";
import type { Capability } from "../../../kernel/formats/capabilities.ts";
import { byCodeUnit } from "../../../kernel/formats/names.ts";
import { declarationOf } from "../../api/abi/check-module.ts";
import type { ActiveMod, ModCode } from "../../packages/mod-set.ts";
import { moduleOf, sandboxOptionsOf } from "../../runtime/check-code.ts";
import type { CallObserver, WasmProgram } from "../../runtime/wasm-program.ts";
import type { World } from "../../runtime/world.ts";
import type { MeteredModule } from "../../sandbox/index.ts";
import type { FuelUse, Play, SystemUse } from "../report.ts";

const MAX_POINTS = 120;

type HostCall = (...args: number[]) => unknown;

/** What one mod's code does in a world and its instances. */
export class Usage implements CallObserver {
  /** Those that admit a host function which it has called. */
  readonly capabilities = new Set<Capability>();
  readonly #mod: ActiveMod;
  readonly #module: MeteredModule;
  readonly #systems = new Map<string, SystemUse>();
  readonly #fuelByTick: number[] = [];
  #memoryBytes = 0;
  #fuelBefore = 0;

  /** Before the world's first tick. */
  constructor(world: World, mod: ActiveMod, code: ModCode) {
    this.#mod = mod;
    this.#module = moduleOf(mod, code);
    const own = world.state.systems.filter((system) => system.mod.id === mod.id);
    for (const { id, queries } of own.sort((a, b) => byCodeUnit(a.id, b.id))) {
      const rows = queries.length > 0 && { rowsPeak: 0 };
      this.#systems.set(id, { id, calls: 0, ...rows, fuelPeak: 0 });
    }
    this.#watch(world.state.mods.named(mod.id).program as WasmProgram);
  }

  before({ fuel }: SystemCall): void {
    this.#fuelBefore = fuel;
  }

  after({ system, fuel, isTrial }: SystemCall): void {
    const use = this.#systems.get(system.id);
    if (isTrial || !use) return;
    use.calls++;
    use.fuelPeak = Math.max(use.fuelPeak, this.#fuelBefore - Math.max(0, fuel));
    if (use.rowsPeak === undefined) return;
    const rows = system.queries.reduce((sum, { count }) => sum + count, 0);
    use.rowsPeak = Math.max(use.rowsPeak, rows);
  }

  endTick({ realms }: World): void {
    let fuel = 0;
    for (const { state } of realms) {
      const mod = state.mods.named(this.#mod.id);
      const program = mod.program as WasmProgram;
      if (program.observer !== this) this.#watch(program);
      fuel = Math.max(fuel, mod.fuelBudget - mod.fuelLeft);
      this.#memoryBytes = Math.max(this.#memoryBytes, program.memoryBytes);
    }
    this.#fuelByTick.push(fuel);
  }

  summary(): Pick<Play, "systems" | "fuel" | "memory"> {
    const limitBytes = sandboxOptionsOf(this.#mod).maxMemoryBytes as number;
    const memory = { peakBytes: this.#memoryBytes, limitBytes };
    return { systems: [...this.#systems.values()], fuel: this.#fuel(), memory };
  }

  #fuel(): FuelUse {
    const ticks = this.#fuelByTick;
    const ticksPerPoint = Math.ceil(ticks.length / MAX_POINTS);
    const series: number[] = [];
    for (let tick = 0; tick < ticks.length; tick += ticksPerPoint)
      series.push(Math.max(...ticks.slice(tick, tick + ticksPerPoint)));
    const limit = this.#mod.limits.fuelPerTick;
    return { peak: Math.max(...series), limit, ticksPerPoint, series };
  }

  #watch(program: WasmProgram): void {
    program.observer = this;
    // Its start-up code then runs again, where its calls are seen, and does the same.
    if (program.isFresh) program.discard();
    program.moveTo({
      instantiate: (imports = {}) => this.#module.instantiate(this.#noting(imports)),
    });
  }

  #noting(imports: WebAssembly.Imports): WebAssembly.Imports {
    for (const { module, name } of this.#module.imports) {
      let unnoted = declarationOf(module, name)?.capabilities;
      if (!unnoted) continue;
      const call = imports[module][name] as HostCall;
      imports[module][name] = (...args: number[]): unknown => {
        if (unnoted) for (const capability of unnoted) this.capabilities.add(capability);
        unnoted = undefined;
        return call(...args);
      };
    }
    return imports;
  }
}
