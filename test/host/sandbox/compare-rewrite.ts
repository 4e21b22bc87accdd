// The rewriter's oracles: the engine itself, running the original bytes.
import assert from "node:assert/strict";
import { crc32 } from "node:zlib";
import { MeteredModule, ModuleRefused } from "../../../host/sandbox/index.ts";
import { callsOf, stubImports } from "./generated-modules.ts";
import { instantiate, run, wat } from "./modules.ts";
import { randomControlFlow } from "./random-control-flow.ts";

const MAX_MEMORY_BYTES = 4 * 1024 * 1024;

/** The original has no limit to stop at, so the two runs cannot be compared. */
class LimitMet extends Error {}

/** Every result, trap and host call, in order, and then the memory's sum. */
function observe(module: MeteredModule, link, onError = (_: Error) => {}) {
  const events = [];
  const attempt = (name: string, action) => {
    try {
      events.push({ name, result: action() });
    } catch (error) {
      onError(error);
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      events.push({ name, trap: error.message });
    }
  };
  let exports: WebAssembly.Exports | undefined;
  attempt("start", () => {
    exports = link(stubImports(module, (name, args) => events.push({ name, args })));
  });
  if (!exports) return events;
  for (const { name, args } of callsOf(module)) attempt(name, () => exports[name](...args));
  const memories = Object.values(exports).filter((one) => one instanceof WebAssembly.Memory);
  return [...events, ...memories.map(({ buffer }) => ({ memory: crc32(Buffer.from(buffer)) }))];
}

function observeMetered(module: MeteredModule, fuel: number) {
  let instance: ReturnType<MeteredModule["instantiate"]> | undefined;
  const link = (imports) => {
    instance = module.instantiate(imports);
    instance.fuel = fuel;
    instance.start();
    return instance.exports;
  };
  const events = observe(module, link, (error) => {
    const trap = instance?.explain(error);
    if (!trap) throw error;
    if (trap.kind !== "trap") throw new LimitMet();
  });
  if (instance.growthRefused) throw new LimitMet();
  return events;
}

function checkRefusal(bytes: Uint8Array, error: Error): string {
  if (!(error instanceof ModuleRefused)) throw error;
  if (!WebAssembly.validate(bytes)) return "refused, as the engine does";
  // The engine finds this one only when it instantiates.
  const isFair = error.code !== "invalid" || error.message.includes("segment ends");
  assert(isFair, `A valid module was refused: ${error.message}`);
  return "refused by a rule of ours";
}

/** JavaScript cannot pass a vector. */
function isCallable({ imports, exports }: MeteredModule): boolean {
  const signatures = [...imports, ...exports.values()];
  return signatures.every(
    ({ params = [], results = [] }) => ![...params, ...results].includes("v128"),
  );
}

/** Throws unless the bytes are refused for a true reason, or their rewrite does as they do. */
export function checkRewrite(bytes: Uint8Array, fuel: number) {
  const options = { maxMemoryBytes: MAX_MEMORY_BYTES };
  let module: MeteredModule;
  try {
    module = new MeteredModule(bytes, options);
  } catch (error) {
    return { outcome: checkRefusal(bytes, error) };
  }
  const original = new WebAssembly.Module(bytes);
  if (!isCallable(module)) return { outcome: "compiled" };
  let metered: object[];
  try {
    metered = observeMetered(module, fuel);
  } catch (error) {
    if (error instanceof LimitMet) return { outcome: "stopped at a limit" };
    throw error;
  }
  const plain = observe(module, (imports) => new WebAssembly.Instance(original, imports).exports);
  assert.deepEqual(metered, plain, "The rewrite behaves otherwise.");
  return { outcome: "agreed", results: plain.filter((event) => "result" in event).length };
}

/** Throws unless random control flow uses just the fuel that it counts for itself. */
export function checkFuelCount(seed: number): void {
  const { plain, counting } = randomControlFlow(seed);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wat(counting)));
  const instance = instantiate(plain);
  for (let call = 0; call < 10; call++) {
    exports.used.value = 0;
    const expected = { result: exports.run(call), used: exports.used.value };
    // A budget with nothing to spare also shows that no check trips early.
    const actual = run(instance, { fuel: expected.used, args: [call] });
    assert.deepEqual(actual, expected, `Control flow ${seed} has another result or price.`);
  }
}
