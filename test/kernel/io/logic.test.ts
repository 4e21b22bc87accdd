import { expect, test } from "vitest";
import { overlayMod, place, wire, wiredWorld } from "../../fixtures/wired-world.ts";

/** Gives the logic entity each input in turn, and lists the outputs that it fired. */
function outputsOf(
  classId: string,
  kv: object,
  outputs: string[],
  inputs: unknown[][],
  seed = "0",
) {
  const conns = outputs.map((output) => wire(`${output} > sink.FireUser1`));
  const run = wiredWorld([place("it", classId, { kv, conns }), place("sink", "relay")], { seed });
  for (const [input, value] of inputs) run.fire("it", input, value);
  run.step(2);
  return run.trace.filter(({ source }) => source !== "host").map(({ output }) => output);
}

function timerTicks(kv: object, act = (_run: ReturnType<typeof wiredWorld>) => {}, ticks = 200) {
  const run = wiredWorld([
    place("it", "timer", { kv, conns: [wire("OnTimer > !self.FireUser1")] }),
  ]);
  act(run);
  run.step(ticks - run.world.tick);
  // An output arrives a tick after it fires.
  return run.trace.filter(({ output }) => output === "OnTimer").map(({ tick }) => tick - 1);
}

test("a relay passes a trigger on only while it is enabled", () => {
  const inputs = [
    ["Trigger"],
    ["Enable"],
    ["Trigger"],
    ["Toggle"],
    ["Trigger"],
    ["Toggle"],
    ["Trigger"],
    ["Disable"],
    ["Trigger"],
  ];
  expect(outputsOf("relay", { startDisabled: true }, ["OnTrigger"], inputs)).toHaveLength(2);
});

test("a branch fires only when tested", () => {
  const inputs = [["Test"], ["Toggle"], ["Test"], ["SetValue", true], ["Test"]];
  expect(outputsOf("branch", { initial: true }, ["OnTrue", "OnFalse"], inputs)).toEqual([
    "OnTrue",
    "OnFalse",
    "OnTrue",
  ]);
});

test("a counter stops at its bounds, and fires each time that it reaches one", () => {
  const inputs = [
    ["Add", 1],
    ["Add", 5],
    ["Add", 1],
    ["Subtract", 1],
    ["Add", 1],
    ["SetValue", -9],
    ["Add", 2],
  ];
  const fired = outputsOf(
    "counter",
    { min: 0, max: 3, start: 1 },
    ["OnHitMax", "OnHitMin"],
    inputs,
  );
  expect(fired).toEqual(["OnHitMax", "OnHitMax", "OnHitMin"]);
});

test("a counter's value passes along a wire that has no param", () => {
  const run = wiredWorld([
    place("n", "counter", { conns: [wire("OutValue > which.InValue")] }),
    place("which", "case", {
      kv: { cases: ["1", "2.0"] },
      conns: ["OnCase01", "OnCase02", "OnDefault"].map((output) => wire(`${output} > n.FireUser1`)),
    }),
  ]);
  for (let count = 0; count < 3; count++) run.fire("n", "Add", 1);
  run.step(3);
  expect(run.trace.slice(-3).map(({ output }) => output)).toEqual([
    "OnCase01",
    "OnCase02",
    "OnDefault",
  ]);
});

const WIRED_CASES = ["OnCase01", "OnCase04", "OnCase16"];

test("a shuffle fires each wired case once before any repeats", () => {
  const fired = outputsOf("case", {}, WIRED_CASES, Array(30).fill(["PickRandomShuffle"]));
  const rounds = Array.from({ length: 10 }, (_, round) => fired.slice(3 * round, 3 * round + 3));
  for (const round of rounds) expect(round.toSorted()).toEqual(WIRED_CASES);
  expect(new Set(rounds.map(String)).size).toBeGreaterThan(1);
});

test("a random pick follows the seed, and reaches every wired case", () => {
  const picks = (seed: string) =>
    outputsOf("case", {}, WIRED_CASES, Array(60).fill(["PickRandom"]), seed);
  expect(picks("a")).toEqual(picks("a"));
  expect(picks("a")).not.toEqual(picks("b"));
  expect([...new Set(picks("a"))].sort()).toEqual(WIRED_CASES);
});

test("a timer fires at each interval", () => {
  expect(timerTicks({ interval: 1 })).toEqual([60, 120, 180]);
  expect(timerTicks({ interval: 0.1 }, undefined, 20)).toEqual([6, 12, 18]);
});

test("a timer counts from when it is enabled, and FireNow starts it again", () => {
  const act = (run) => {
    run.step(10).fire("it", "Enable");
    run.step(70).fire("it", "FireNow");
    run.step(70).fire("it", "Disable");
  };
  expect(timerTicks({ interval: 1, startDisabled: true }, act, 400)).toEqual([70, 80, 140]);
});

test("a random timer waits within its range", () => {
  const ticks = timerTicks({ random: [0.5, 1] }, undefined, 2000);
  const waits = ticks.map((tick, index) => tick - (ticks[index - 1] ?? 0));
  expect(waits.every((wait) => wait >= 30 && wait <= 60)).toBe(true);
  expect(new Set(waits).size).toBeGreaterThan(10);
});

test("a class that extends the timer cannot lower its floor", () => {
  const fast = {
    extends: ["core:logic/timer"],
    keyvalues: { interval: { type: "float", default: 0 } },
  };
  const entries = [place("it", "aa:class/fast", { conns: [wire("OnTimer > !self.FireUser1")] })];
  const run = wiredWorld({ aa: overlayMod("aa", entries, { classes: { fast } }) });
  run.step(14);
  expect(run.trace.map(({ tick }) => tick)).toEqual([7, 13]);
});

test.each([
  ["case", "cases", { type: "int", default: 3 }, "InValue", "OnDefault"],
  ["counter", "min", { type: "string", default: "low" }, "Add", "OutValue"],
  ["timer", "interval", { type: "string", default: "Infinity" }, "Enable", "OnTimer"],
])(
  "a %s whose %s is redeclared with another type ignores it",
  (logic, key, spec, input, output) => {
    const odd = {
      kind: "class",
      id: "aa:logic/odd",
      extends: [`core:logic/${logic}`],
      keyvalues: { [key]: spec },
    };
    const entries = [place("it", odd.id, { conns: [wire(`${output} > !self.FireUser1`)] })];
    const run = wiredWorld({ aa: overlayMod("aa", entries, { documents: [odd] }) });
    run.fire("it", input, { InValue: "a", Add: 1 }[input]);
    run.step(8);
    expect(run.deliveries()).toEqual([expect.stringContaining(`it.${output} > it.FireUser1`)]);
    const { logic: state } = run.world.state.instances.of(run.entity("it"));
    expect(JSON.stringify(state)).not.toContain("null");
  },
);

test("a wait ends even for a kind of thing that does not wake", () => {
  const { world, step } = wiredWorld([place("it", "relay")]);
  step(1);
  const [instance] = [...world.state.instances.all].filter(({ logic }) => logic);
  world.state.logic.restore(instance, { enabled: true, dueTick: 3 }, 0);
  step(5);
  expect(instance.logic).toEqual({ enabled: true });
});
