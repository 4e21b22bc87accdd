import { expect, test } from "vitest";
import { ModFault } from "../../../kernel/mod/fault.ts";
import { kernelWorld } from "../../fixtures/kernel-world.ts";

function faultingAt(ticks: number[], detail = (_tick: number) => "on purpose.") {
  const notices = [];
  const calls = [];
  const run = (call, named) => {
    calls.push(named.tick);
    if (ticks.includes(named.tick)) throw new ModFault("trap", detail(named.tick));
    if (named.tick > 0) return;
    named.spawn("aa:class/crate");
    call.storage.set("kept", Uint8Array.of(1));
  };
  const listener = {
    onFault: (_, { tick }) => notices.push(`fault at ${tick}`),
    onSuspend: () => notices.push(`suspended at ${world.state.tick}`),
  };
  const world = kernelWorld(
    { aa: { classes: { crate: {} }, systems: { main: { run } } } },
    { listener },
  );
  return { world, notices, calls };
}

test("a repeated fault is reported once with a count, and the third suspends", () => {
  const { world, notices, calls } = faultingAt([1, 2, 3, 4]);
  world.step(10);
  expect(notices).toEqual(["fault at 1", "suspended at 3"]);
  expect(world.faults("aa")).toMatchObject([{ kind: "trap", tick: 1, count: 3 }]);
  expect(calls).toEqual([0, 1, 2, 3]);
});

test("a suspended mod's data stays", () => {
  const { world } = faultingAt([1, 2, 3]);
  world.step(10);
  expect(world.editor.entitiesWith("transform")).toEqual([2]);
  expect(world.mod("aa").storage.get("kept")).toEqual(Uint8Array.of(1));
});

test.each([
  [[1, 300, 600], "suspended at 600"],
  [[1, 300, 601], "fault at 1"],
  [[1, 300, 601, 899], "suspended at 899"],
  [[1, 300, 601, 900], "fault at 1"],
])("faults at %j end with %s: the window is 600 ticks", (ticks, last) => {
  const { world, notices } = faultingAt(ticks);
  world.step(1000);
  expect(notices.at(-1)).toBe(last);
});

test("different faults are each reported, and count towards one suspension", () => {
  const { world, notices } = faultingAt([1, 2, 3], (tick) => `number ${tick}.`);
  world.step(5);
  expect(notices).toEqual(["fault at 1", "fault at 2", "fault at 3", "suspended at 3"]);
});

test("the record of faults is bounded, and keeps the newest", () => {
  const ticks = Array.from({ length: 50 }, (_, index) => 1 + 300 * index);
  const { world } = faultingAt(ticks, (tick) => `number ${tick}.`);
  const faults = world.step(15_000).faults("aa");
  expect(faults).toHaveLength(32);
  expect(faults.at(-1).tick).toBe(1 + 300 * 49);
});

test("an input suspends a slow mod before its systems run, and only once", () => {
  const { world, notices, calls } = faultingAt([]);
  const input = { kind: "suspend-slow-mod", mod: "aa" };
  world.step(2).step(2, [input, input]);
  expect(notices).toEqual(["fault at 2", "suspended at 2"]);
  expect(world.faults("aa")).toMatchObject([{ kind: "time", count: 1 }]);
  expect(calls).toEqual([0, 1]);
});
