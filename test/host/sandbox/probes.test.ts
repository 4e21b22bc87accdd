import { expect, test } from "vitest";
import { MeteredModule } from "../../../host/sandbox/index.ts";
import { CallNode } from "../../../host/sandbox/profile/call-tree.ts";
import { ProbedModule } from "../../../host/sandbox/profile/probed-module.ts";
import { run, wat } from "./modules.ts";
import { randomControlFlow } from "./random-control-flow.ts";

/** Each chain of calls, with the fuel that its last function used. */
function chainsUnder(module: ProbedModule, root: CallNode, path = "", chains = {}) {
  for (const node of root.children.values()) {
    const chain = `${path}/${module.functions[node.functionIndex].name ?? node.functionIndex}`;
    for (const [, fuel] of module.calls.spending(node)) chains[chain] = (chains[chain] ?? 0) + fuel;
    chainsUnder(module, node, chain, chains);
  }
  return chains;
}

function profile(source: string, { fuel = 1_000_000, args = [] } = {}) {
  const bytes = wat(source);
  const start = (module) => {
    const instance = module.instantiate({ host: { work: () => instance.charge(100) } });
    return instance;
  };
  const module = new ProbedModule(bytes);
  const root = new CallNode();
  module.calls.begin(root, fuel);
  const outcome = run(start(module), { fuel, args });
  module.calls.end(fuel - outcome.used);
  expect(outcome).toEqual(run(start(new MeteredModule(bytes)), { fuel, args }));

  const chains = chainsUnder(module, root);
  chainsUnder(module, module.calls.overflow, "...", chains);
  const counted = Object.values<number>(chains).reduce((sum, one) => sum + one, 0);
  expect(counted).toBe(outcome.used);
  return { chains, ...outcome };
}

test("each function is counted under its caller, and an import by what it charges", () => {
  const { chains } = profile(`
    (import "host" "work" (func $work))
    (memory 1) (table funcref (elem $work))
    (func $leaf (drop (i32.const 1)))
    (func $fill (memory.fill (i32.const 0) (i32.const 0) (i32.const 160)) (call $leaf))
    (func $run (export "run")
      (call $leaf) (call $fill) (call $work) (call_indirect (i32.const 0)))`);
  expect(chains).toEqual({
    "/run": 1 + 3 + 2,
    "/run/leaf": 2,
    "/run/fill": 1 + 3 + (1 + 16 + 10) + 1,
    "/run/fill/leaf": 2,
    "/run/work": 200,
  });
});

test("probes change no result, fuel or trap in random control flow, whatever the budget", () => {
  for (let seed = 0; seed < 20; seed++) {
    const { plain } = randomControlFlow(seed);
    const { used } = profile(plain, { args: [seed] });
    expect(profile(plain, { args: [seed], fuel: used >> 1 }).trap.kind).toBe("fuel");
  }
});

test.each([
  ["fuel", "(loop (br 0))"],
  ["stack", "(call $inner)"],
  ["trap", "(drop (i32.const 1)) unreachable"],
  ["trap", "(if (i32.const 1) (then (drop (i32.const 1)))) (drop (i32.load (i32.const -8)))"],
])("the counts add up to the fuel billed after a %s fault in %s", (kind, code) => {
  const { trap } = profile(`(memory 1) (func $inner ${code}) (func (export "run") (call $inner))`);
  expect(trap.kind).toBe(kind);
  expect(trap.frames[0].name).toBe("inner");
});

test("recursion that makes a new chain with every call is still counted in full", () => {
  const branching = (name: string, other: string) => `(func $${name} (param i32)
    (br_if 0 (i32.eqz (local.get 0)))
    (call $${other} (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))
    (call $${other} (local.get 0)))`;
  const source = `${branching("a", "b")} ${branching("b", "a")} (export "run" (func $a))`;
  const { chains, trap } = profile(source, { args: [16], fuel: 5_000_000 });
  expect(trap).toBeUndefined();
  expect(chains[".../a"]).toBeGreaterThan(0);
});
