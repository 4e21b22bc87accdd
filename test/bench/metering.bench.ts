import { strictEqual } from "node:assert";
import loader from "@assemblyscript/loader";
import { MeteredModule } from "../../host/sandbox/index.ts";
import { compileKernel, KERNEL_SIZES, kernelImports } from "./kernels/compile.ts";
import { geometricMean, interleave, type Report } from "./measure.ts";

const BUDGET = 1e12;

async function measureKernel(kernel: string, size: number) {
  const bytes = await compileKernel(kernel);
  const plain = loader.instantiateSync(bytes, kernelImports).exports;
  const instance = new MeteredModule(bytes).instantiate(kernelImports);
  instance.fuel = BUDGET;
  instance.start();
  const contenders = {
    unmetered: () => plain.run(size),
    metered: () => {
      instance.fuel = BUDGET;
      return instance.exports.run(size);
    },
  };
  const times = interleave(contenders, { rounds: 41, warmUp: 10 });
  strictEqual(contenders.metered(), contenders.unmetered(), `${kernel} gives another result`);
  return { kernel, ...times, fuel: BUDGET - instance.fuel, ratio: times.metered / times.unmetered };
}

export default async function benchmark(): Promise<Report> {
  const results = [];
  for (const [kernel, size] of Object.entries(KERNEL_SIZES)) {
    results.push(await measureKernel(kernel, size));
  }
  return {
    title: "Metered against unmetered AssemblyScript",
    rows: results.map(({ kernel, unmetered, metered, fuel, ratio }) => ({
      kernel,
      "unmetered ms": Number(unmetered.toFixed(2)),
      "metered ms": Number(metered.toFixed(2)),
      fuel,
      ratio: Number(ratio.toFixed(2)),
    })),
    ratios: { meteredOverUnmetered: geometricMean(results.map(({ ratio }) => ratio)) },
  };
}
