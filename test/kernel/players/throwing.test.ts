import { expect, test } from "vitest";
import { boxClass, seat, yard } from "./yard.ts";

const THROW_TICK = 10;

/** In one tick it throws the riders of the world's one body north, at 100 m/s. */
const THROWER = {
  caps: ["entity.read", "physics.force"],
  systems: {
    main: {
      reads: ["dynamics"],
      queries: { Bodies: { with: ["dynamics"] } },
      run: `(if (i32.eq (call $time.tick) (i32.const ${THROW_TICK})) (then
        (call $queries.entities (i32.const 0) (out))
        (call $bodies.throw-riders (i32.load (out-pointer)) (f32.const 0) (f32.const 28) (f32.const -96))))`,
    },
  },
};
const cart = boxClass([1, 0.5, 1], 100, { motion: "kinematic", components: { seat: [seat()] } });
const start = yard(THROWER, { bb: { classes: { cart } } });

function riding(classId: string) {
  const run = start();
  const vehicle = run.put(classId, [0, 0, -2]);
  const ada = run.join();
  run.use(ada, vehicle);
  run.step(THROW_TICK - run.world.tick);
  expect(ada.seat).toBe(vehicle);
  run.step();
  return { ada, faults: run.report("aa").faults };
}

test("a mod throws the riders of its own vehicle, no faster than 15 m/s", () => {
  const { ada, faults } = riding("aa:class/cart");
  expect([ada.seat, ada.isGrounded, faults]).toEqual([undefined, false, []]);
  expect(ada.velocity[2]).toBeCloseTo(-0.96 * 15, 3);
});

test("it is denied another mod's riders", () => {
  const { ada, faults } = riding("bb:class/cart");
  expect(ada.seat).toBeDefined();
  expect(faults).toMatchObject([{ kind: "denied" }]);
});
