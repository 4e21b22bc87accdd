import { expect, test } from "vitest";
import { World } from "../../../host/runtime/world.ts";
import { part } from "../../fixtures/physics-world.ts";
import { startWorld, watModSet } from "../../fixtures/wat-world.ts";

const crate = { parts: [part("root", { physmat: "core:phys/wood" })] };
const shelves = [1, 2, 3, 4, 5, 6, 7].map((n) => `shelf${n}`);
const rack = {
  fused: true,
  parts: ["root", ...shelves].map((name, n) =>
    part(name, { physmat: "core:phys/wood", offset: [0, 0, 3 * n] }),
  ),
  joints: shelves.map((b) => ({ a: "root", b, type: "fixed", anchor: [0, 0, 0] })),
};
const modSet = watModSet({ heap: { classes: { crate, rack } }, good: { classes: { crate } } });

/** With no systems, the clock is read only before and after the physics. */
function falling(heaps: number, stepMs: number, heaped = "crate") {
  let nowMs = 0;
  const inputs = [];
  const run = startWorld(modSet, {
    clock: () => (nowMs += stepMs),
    onInput: (input, tick) => inputs.push({ input, tick }),
  });
  const put = (mod: string, position: number[], name = "crate") =>
    run.place(`${mod}:class/${name}`, { transform: { position } });
  const neighbour = put("good", [-9, 50, 0]);
  for (let n = 0; n < 13 * heaps; n++) put("heap", [9 * (n % heaps), 50, n / 1e4], heaped);
  const isSolid = (entity: number) => run.world.state.physics.part(entity).isInEngine;
  return { ...run, inputs, neighbour, isSolid };
}

test("the mod whose bodies make the physics slow loses them through an input, and no other does", () => {
  const { world, step, inputs, neighbour, isSolid, log } = falling(110, 532);
  step(5);
  // 500 ms over its 32 each tick passes 1,500 ms in the fourth.
  expect(inputs).toEqual([{ input: { kind: "bar-slow-bodies", mod: "heap" }, tick: 4 }]);
  expect([neighbour, neighbour + 1].map(isSolid)).toEqual([true, false]);
  expect(log).toMatchObject([{ mod: "heap", text: expect.stringContaining("too slow") }]);

  const restored = World.restore(modSet, world.snapshot(), { clock: false });
  restored.step();
  expect(restored.hash()).toBe(step().world.hash());
});

test("every part of a fused class counts, though they share a body", () => {
  // 14 heaps of 13, with 8 parts that each meet 12 others, make 17,472 contacts.
  const { step, inputs } = falling(14, 532, "rack");
  step(8);
  expect(inputs.map(({ input }) => input)).toEqual([{ kind: "bar-slow-bodies", mod: "heap" }]);
});

test("a slow machine blames nobody for an ordinary number of contacts", () => {
  expect(falling(20, 532).step(5).world.state.physics.gateway.barred.size).toBe(0);
});
