import type { SystemCall } from "../../../kernel/call/system-call.ts";
import type { System } from "../../../kernel/schedule/system.ts";
import type { ActiveMod, ModCode } from "../../packages/mod-set.ts";
import { ModuleRefused } from "../../sandbox/index.ts";
import { CallNode } from "../../sandbox/profile/call-tree.ts";
import { ProbedModule } from "../../sandbox/profile/probed-module.ts";
import { sandboxOptionsOf } from "../check-code.ts";
import type { CallObserver, WasmProgram } from "../wasm-program.ts";
import { Flame } from "./flame.ts";
import { SourceFunctions } from "./source-functions.ts";

export interface SystemFuel {
  calls: number;
  fuel: number;
  /** The most in one call. */
  peakFuel: number;
}

function probed(mod: ActiveMod, code: ModCode): ProbedModule | undefined {
  try {
    return new ProbedModule(code.bytes, sandboxOptionsOf(mod));
  } catch (error) {
    if (!(error instanceof ModuleRefused)) throw error;
    return undefined;
  }
}

/** Counts one mod's fuel by system and by function. Trials are left out, since nobody pays for them. */
export class FuelCount implements CallObserver {
  readonly #module: ProbedModule | undefined;
  readonly #sourceMap: string | undefined;
  readonly #systems = new Map<string, SystemFuel & { root: CallNode }>();
  #fuelBefore = 0;

  constructor(mod: ActiveMod, code: ModCode, program: WasmProgram) {
    this.#module = probed(mod, code);
    this.#sourceMap = code.sourceMap;
    if (this.#module) program.moveTo(this.#module);
    program.observer = this;
  }

  before({ system, fuel, isTrial }: SystemCall): void {
    if (isTrial) return;
    this.#fuelBefore = fuel;
    this.#module?.calls.begin(this.of(system).root, fuel);
  }

  after({ system, fuel, isTrial }: SystemCall): void {
    if (isTrial) return;
    this.#module?.calls.end(fuel);
    const tally = this.of(system);
    tally.calls++;
    tally.fuel += this.#fuelBefore - fuel;
    tally.peakFuel = Math.max(tally.peakFuel, this.#fuelBefore - fuel);
  }

  of({ id }: System): SystemFuel & { root: CallNode } {
    const tally = this.#systems.get(id) ?? { calls: 0, fuel: 0, peakFuel: 0, root: new CallNode() };
    this.#systems.set(id, tally);
    return tally;
  }

  /** One for each system, whose children are functions. */
  flames(): Flame[] {
    const module = this.#module;
    const functions = module && new SourceFunctions(module, this.#sourceMap);
    const flames = [...this.#systems].map(([name, { root, fuel }]) => {
      const flame = new Flame({ name });
      if (functions) grow(flame, root, module, functions);
      else flame.within({ name: "(a module too large to count by function)" }).selfFuel = fuel;
      return flame;
    });
    if (!functions || module.calls.overflow.children.size === 0) return flames;
    const rest = new Flame({ name: "(too many chains of calls to tell apart)" });
    grow(rest, module.calls.overflow, module, functions);
    return [...flames, rest];
  }
}

function grow(
  top: Flame,
  root: CallNode,
  { calls }: ProbedModule,
  functions: SourceFunctions,
): void {
  const pending: [CallNode, Flame][] = [[root, top]];
  for (const [node, flame] of pending) {
    const { functionIndex } = node;
    const flameAt = (offset: number | undefined): Flame =>
      functionIndex === undefined || offset === undefined
        ? flame
        : flame.within(functions.at(functionIndex, offset));
    if (functionIndex !== undefined) {
      for (const [offset, fuel] of calls.spending(node)) flameAt(offset).selfFuel += fuel;
    }
    for (const child of node.children.values()) {
      const caller = flameAt(child.calledFrom?.offsets.at(-1));
      pending.push([child, caller.within(functions.compiled(child.functionIndex as number))]);
    }
  }
}
