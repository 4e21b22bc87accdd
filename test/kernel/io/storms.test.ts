import { describe, expect, test } from "vitest";
import { World } from "../../../host/runtime/world.ts";
import { overlayMod, place, wire, wiredWorld } from "../../fixtures/wired-world.ts";

const BUDGET = 256;
const BACKLOG = 64 * BUDGET;

const kick = place("kick", "timer", {
  kv: { interval: 0.1 },
  conns: [wire("OnTimer > r0.Trigger", { times: 1 })],
});
const again = wire("OnTrigger > !self.Trigger");
const crowd = (count: number, conns: object[]) =>
  Array.from({ length: count }, (_, n) => place(`r${n}`, "relay", { conns }));

const STORMS = {
  "a relay wired to itself twice": crowd(1, [again, again]),
  "endless AddOutput": crowd(1, [
    again,
    wire("OnTrigger > !self.AddOutput", { param: "OnTrigger !self:Trigger" }),
  ]),
  "a wildcard storm": crowd(300, [wire("OnTrigger > r*.Trigger")]),
  "a storm of long delays": crowd(1, [
    again,
    again,
    wire("OnTrigger > !self.Enable", { delay: 3600 }),
  ]),
};

const neighbour = overlayMod("zz", [
  place("clock", "timer", { kv: { interval: 0.1 }, conns: [wire("OnTimer > lamp.Toggle")] }),
  place("lamp", "relay"),
]);

describe.each(Object.entries(STORMS))("%s", (_, entries) => {
  const mods = { aa: overlayMod("aa", [kick, ...entries]), zz: neighbour };

  test("stays within its budget and its queue, and delays no other mod", () => {
    const run = wiredWorld(mods);
    const queue = run.world.state.switchboard.queueOf(run.world.state.mods.named("aa"));
    let busiest = 0;
    for (let tick = 0; tick < 200; tick++) {
      const before = run.trace.length;
      run.step();
      busiest = Math.max(
        busiest,
        run.trace.slice(before).filter(({ source }) => source.startsWith("aa:")).length,
      );
      expect(queue.size).toBeLessThanOrEqual(BACKLOG);
    }
    expect(busiest).toBe(BUDGET);
    expect(run.world.state.instances.of(run.entity("r0"))?.wires.length).toBeLessThanOrEqual(256);
    expect(run.report("aa").limited[0]).toMatch(
      /^its wires went over their budget of 256 deliveries/,
    );

    const alone = wiredWorld({ zz: neighbour });
    alone.step(200);
    expect(run.trace.filter(({ source }) => source.startsWith("zz:"))).toEqual(alone.trace);
    expect(run.report("zz").limited).toEqual([]);
  });

  test("continues exactly from a snapshot taken in its midst", () => {
    const run = wiredWorld(mods);
    run.step(20);
    const restored = World.restore(run.modSet, structuredClone(run.world.snapshot()), {
      clock: false,
    });
    for (let tick = 0; tick < 4; tick++) {
      expect(restored.hash()).toBe(run.world.hash());
      restored.step();
      run.step();
    }
  });
});

test("deliveries over the budget wait, in order, and none is lost", () => {
  const run = wiredWorld([
    place("go", "relay", {
      conns: [wire("OnTrigger > r*.Enable"), wire("OnTrigger > !self.Disable")],
    }),
    ...crowd(600, []),
  ]);
  run.fire("go", "Trigger");
  run.step(5);
  const rows = run.trace.slice(1);
  expect([1, 2, 3].map((tick) => rows.filter((row) => row.tick === tick).length)).toEqual([
    256, 256, 89,
  ]);
  expect(new Set(rows.map(({ target }) => target)).size).toBe(601);
  expect(rows.at(-1)?.input).toBe("Disable");
});
