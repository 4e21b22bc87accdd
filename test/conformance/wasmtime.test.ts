import { expect, test } from "vitest";
import { MeteredModule } from "../../host/sandbox/index.ts";
import { compileKernel, KERNEL_SIZES } from "../bench/kernels/compile.ts";
import { FUEL_CASES } from "../host/sandbox/fuel-cases.ts";
import { callsOf, fuzzModule, stubImports } from "../host/sandbox/generated-modules.ts";
import { run, wat } from "../host/sandbox/modules.ts";
import { randomControlFlow } from "../host/sandbox/random-control-flow.ts";
import { runInWasmtime } from "./wasmtime.ts";

const BUDGET = 1e12;
const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);

/** Runs the calls, or else every export, in both engines. Returns the fuel used in all. */
function expectSameAsWasmtime(bytes: Uint8Array, chosenCalls?: { name: string; args: number[] }[]) {
  const module = new MeteredModule(bytes, { surcharges: false });
  const calls = chosenCalls ?? callsOf(module);
  const instance = module.instantiate(stubImports(module));
  instance.fuel = BUDGET;
  instance.start();
  const ours = [{ used: BUDGET - instance.fuel }];
  for (const call of calls) {
    const { result = null, trap, used } = run(instance, { ...call, fuel: BUDGET });
    ours.push(trap ? { trapped: true } : { result, used });
  }
  expect(ours).toEqual(runInWasmtime(bytes, calls));
  return ours.reduce((sum, { used = 0 }) => sum + used, 0);
}

test.each(Object.entries(KERNEL_SIZES))(
  "the %s kernel uses Wasmtime's fuel",
  async (name, size) => {
    const calls = [{ name: "run", args: [size] }];
    expect(expectSameAsWasmtime(await compileKernel(name), calls)).toBeGreaterThan(1e7);
  },
);

test.each(FUEL_CASES)("%s uses Wasmtime's fuel", (_, source, argument, _result, used) => {
  expect(expectSameAsWasmtime(wat(source), [{ name: "run", args: [argument] }])).toBe(used);
});

test.each(seeds(15))("random control flow %i uses Wasmtime's fuel", (seed) => {
  const calls = seeds(20).map((argument) => ({ name: "run", args: [argument] }));
  expect(expectSameAsWasmtime(wat(randomControlFlow(seed).plain), calls)).toBeGreaterThan(0);
});

test.each(seeds(5))("generated module %i uses Wasmtime's fuel", (seed) => {
  expect(expectSameAsWasmtime(fuzzModule(seed))).toBeGreaterThan(0);
});
