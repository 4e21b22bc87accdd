import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { instantiate, run } from "./modules.ts";

const SUM = `(func $sum (export "run") (param $n i32) (result i32) (local i32 i64 f64)
  (if (result i32) (local.get $n)
    (then (i32.add (local.get $n) (call $sum (i32.sub (local.get $n) (i32.const 1)))))
    (else (i32.const 0))))`;

test("honest recursion goes thousands deep, and returning gives the stack back", () => {
  const instance = instantiate(SUM);
  instance.fuel = 1e6;
  for (let i = 0; i < 5; i++) expect(instance.exports.run(2500)).toBe((2500 * 2501) / 2);
});

test("setting fuel empties the stack that a trap left full", () => {
  const instance = instantiate(SUM);
  expect(run(instance, { args: [1e6] }).trap).toMatchObject({ kind: "stack" });
  expect(run(instance, { args: [2500] }).trap).toBeUndefined();
});

test("recursion through the table is counted", () => {
  const { trap } = run(
    instantiate(`(table funcref (elem 0)) (func (export "run") (call_indirect (i32.const 0)))`),
  );
  expect([trap.kind, trap.unrepeatable]).toEqual(["stack", undefined]);
});

test("neither a charge nor re-entry from an import empties the stack", () => {
  const again = () => {
    instance.charge(1);
    instance.exports.run();
  };
  const instance = instantiate(
    `(import "host" "again" (func $again))
     (func (export "run") (local ${"i64 ".repeat(500)}) (call $again))`,
    { imports: { host: { again } } },
  );
  const { trap } = run(instance);
  expect([trap.kind, trap.unrepeatable]).toEqual(["stack", undefined]);
});

test("the limit trips first and at the same depth in both tiers, on less than a worker's stack", () => {
  const script = join(import.meta.dirname, "deep-frames.ts");
  const [liftoff, turbofan] = ["--liftoff-only", "--no-liftoff"].map((tier) => {
    const flags = [tier, "--stack-size=470", "--import", "tsx"];
    return JSON.parse(execFileSync(process.execPath, [...flags, script], { encoding: "utf8" }));
  });

  // The one shape whose optimised frame outgrows its weight is still contained.
  const { "shared expressions": outgrown, ...weighed } = turbofan;
  expect(outgrown).toMatchObject({ kind: "stack", unrepeatable: true });
  expect(liftoff).toMatchObject(weighed);
  for (const outcome of Object.values(liftoff)) {
    expect([outcome.kind, outcome.unrepeatable]).toEqual(["stack", undefined]);
  }
  expect(Object.values(weighed).filter((outcome) => outcome.unrepeatable)).toEqual([]);
});
