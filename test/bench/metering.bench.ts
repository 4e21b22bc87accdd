// Five AssemblyScript kernels, the same bytes run three ways in turn: unmetered under
// `@assemblyscript/loader`, metered by us, and in Wasmtime with fuel on. Every call's result must
// agree. Wasmtime is timed inside its own process, so the pipe to it is not counted.
import assert from "node:assert/strict";
import loader from "@assemblyscript/loader";
import { MeteredModule } from "../../host/sandbox/index.ts";
import { compileKernel, KERNEL_SIZES, kernelImports } from "./kernels/compile.ts";
import { geometricMean, type Report, takeTurns, timed } from "./measure.ts";
import { startInWasmtime } from "./peers/wasmtime.ts";

const BUDGET = 1e12;
/** Where an instance lies in memory can move its time by a tenth, so several are averaged. */
const INSTANCES = 5;

async function measureInstances(bytes: Uint8Array, size: number) {
  const plain = loader.instantiateSync(bytes, kernelImports).exports;
  const instance = new MeteredModule(bytes).instantiate(kernelImports);
  instance.fuel = BUDGET;
  instance.start();
  const wasmtime = startInWasmtime(bytes);
  const results = new Set<number>();
  const turns = {
    unmetered: timed(() => results.add(plain.run(size))),
    metered: timed(() => {
      instance.fuel = BUDGET;
      results.add(instance.exports.run(size));
    }),
    async wasmtime() {
      const { ms, result } = await wasmtime.run(size);
      results.add(result);
      return ms;
    },
  };
  const ms = await takeTurns(turns, { rounds: 15, warmUp: 8 });
  wasmtime.close();
  assert.equal(results.size, 1, `The results differ: ${[...results]}`);
  return { ms, fuel: BUDGET - instance.fuel };
}

async function measureKernel(kernel: string, size: number) {
  const bytes = await compileKernel(kernel);
  const runs = [];
  while (runs.length < INSTANCES) runs.push(await measureInstances(bytes, size));
  const meanOf = (contender: string) => geometricMean(runs.map(({ ms }) => ms[contender]));
  const ms = {
    metered: meanOf("metered"),
    unmetered: meanOf("unmetered"),
    wasmtime: meanOf("wasmtime"),
  };
  return {
    kernel,
    ms,
    fuel: runs[0].fuel,
    overUnmetered: ms.metered / ms.unmetered,
    overWasmtime: ms.metered / ms.wasmtime,
  };
}

export default async function benchmark(): Promise<Report> {
  const results = [];
  for (const [kernel, size] of Object.entries(KERNEL_SIZES)) {
    results.push(await measureKernel(kernel, size));
  }
  const rounded = (value: number) => Number(value.toFixed(2));
  return {
    title: "Metered AssemblyScript, against unmetered and against Wasmtime with fuel",
    rows: results.map(({ kernel, ms, fuel, overUnmetered, overWasmtime }) => ({
      kernel,
      fuel,
      "metered ms": rounded(ms.metered),
      "unmetered ms": rounded(ms.unmetered),
      "Wasmtime ms": rounded(ms.wasmtime),
      "over unmetered": rounded(overUnmetered),
      "over Wasmtime": rounded(overWasmtime),
    })),
    ratios: {
      meteredOverUnmetered: geometricMean(results.map((one) => one.overUnmetered)),
      meteredOverWasmtimeFuel: geometricMean(results.map((one) => one.overWasmtime)),
    },
  };
}
