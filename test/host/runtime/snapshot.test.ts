import { expect, test } from "vitest";
import { World } from "../../../host/runtime/world.ts";
import { startWorld, watModSet } from "../../fixtures/wat-world.ts";

const TICKS = 24;
const TICK = "(call $time.tick)";
const GEAR = `(column "pp:part" "gear" "int")`;
const PING = `(event "pp:Ping")`;
const HEAT = `(field "pp:heat")`;
const spawn = (classId: string) =>
  `(call $spawning.spawn (class "${classId}") ${"(f32.const 0) ".repeat(6)} (f32.const 1))`;
const store = (key: string, value: string) =>
  `(i32.store (i32.const 16) ${value}) (call $storage.set (text "${key}") (i32.const 16) (i32.const 4))`;
const CAR = { car: { components: { "pp:part": { gear: 1 } } } };

const modSet = watModSet({
  // A provider that divides by each carrier's gear, hears events rarely, and writes tiles.
  pp: {
    components: { part: { fuelPerCarrier: 500, fields: { gear: { type: "int" } } }, tag: {} },
    events: { ping: { open: true } },
    fields: { heat: { cellM: 1, min: 0, max: 99, contributions: { max: 1, rangeM: 8 } } },
    systems: {
      drive: {
        writes: ["pp:part", "pp:tag"],
        queries: { Parts: { with: ["pp:part"], without: ["pp:tag"] } },
        run: `(call $queries.read (i32.const 0) ${GEAR} (out))
          (if (out-length) (then
            (local.set $n (i32.sub (i32.add (out-pointer) (out-length)) (i32.const 4)))
            (i32.store (local.get $n) (i32.add (i32.div_u (i32.const 1000) (i32.load (local.get $n))) (i32.const 1)))
            (call $queries.write (i32.const 0) ${GEAR} (out-pointer) (out-length))))
          (at-tick 4 (call $entities.add (i32.const 2) (component "pp:tag")))`,
      },
      rare: {
        every: 5,
        eventsIn: ["pp:Ping"],
        fieldsWritten: ["pp:heat"],
        run: `${store("heard", `(call $events.count ${PING})`)}
          (drop (call $fields.write-tile ${HEAT} ${TICK} (i32.const -1) (i32.const 1024) (i32.const 256)))
          (at-tick 15 (call $fields.clear-tile ${HEAT} (i32.const 5) (i32.const -1)))`,
      },
    },
  },
  // Its state is in a plain global, in pages that it grows, and in its random streams.
  aa: {
    depends: ["pp"],
    limits: { carrierFuel: 2000 },
    classes: CAR,
    wat: "(global $calls (mut i32) (i32.const 0)) (global $sum (mut f64) (f64.const 0))",
    start: "(global.set $sum (call $random.next))",
    systems: {
      main: {
        eventsOut: ["pp:Ping"],
        fieldsWritten: ["pp:heat"],
        run: `(global.set $calls (i32.add (global.get $calls) (i32.const 1)))
          (global.set $sum (f64.add (global.get $sum) (call $random.next)))
          (at-tick 2 (drop (memory.grow (i32.const 2))))
          (local.set $n (i32.sub (i32.mul (memory.size) (i32.const 65536)) (i32.const 4)))
          (i32.store (local.get $n) (i32.add (i32.load (local.get $n)) (global.get $calls)))
          ${store("total", "(i32.load (local.get $n))")}
          ${store("sum", "(i32.trunc_f64_u (f64.mul (global.get $sum) (f64.const 1e6)))")}
          (local.set $i ${spawn("aa:class/car")})
          (drop (call $fields.contribute ${HEAT} (local.get $i) (f32.const 1) (f32.const 1) (f32.const 1)))
          (if (i32.and (global.get $calls) (i32.const 1)) (then (call $spawning.despawn (local.get $i))))
          (call $events.raise ${PING} (i32s) (i32s))
          (at-tick 13 unreachable)`,
      },
      show: {
        phase: "post",
        run: "(global.set $sum (f64.add (global.get $sum) (call $random.next)))",
      },
    },
  },
  // It poisons the provider with a gear of 0, which is funded, and so seen, from tick 8.
  bb: {
    depends: ["pp"],
    classes: CAR,
    systems: {
      main: {
        writes: ["pp:part"],
        run: `(at-tick 7 (call $entities.set ${spawn("bb:class/car")} ${GEAR} (i32s 0)))`,
      },
    },
  },
  // Its three faults are spread out, so most snapshots hold a strike or two.
  cc: {
    systems: {
      main: {
        run: `(drop (call $random.next))
          (if (i32.eq (i32.rem_u ${TICK} (i32.const 8)) (i32.const 3)) (then unreachable))`,
      },
    },
  },
});

function begin() {
  const run = startWorld(modSet, { seed: "harbour" });
  run.place("aa:class/car");
  return run;
}

const fuelLeft = (world: World) => world.state.mods.items.map((mod) => mod.fuelLeft);
const observed = (world: World) => ({ tick: world.tick, hash: world.hash(), mods: world.mods() });
const restore = (snapshot, options = {}) =>
  World.restore(modSet, snapshot, { clock: false, ...options });

test("the scene holds what it is meant to", () => {
  const { report, world } = begin().step(TICKS);
  expect(report("pp")).toMatchObject({ status: "running", faults: [{ tick: 8, blamed: "bb" }] });
  expect(report("aa")).toMatchObject({
    status: "running",
    faults: [{ tick: 13 }],
    limited: [expect.any(String)],
  });
  expect(report("cc")).toMatchObject({ status: "suspended", faults: [{ tick: 3, count: 3 }] });
  expect(world.state.systems.flatMap(({ inbox }) => inbox.all())).toHaveLength(3);
  expect(world.state.mods.named("pp").fieldTiles).toBe(4);
});

test("a world restored at any tick steps beside the original, with equal hashes, fuel and reports", () => {
  const { world } = begin();
  const copies: World[] = [];
  for (let tick = 0; tick < TICKS; tick++) {
    const copy = restore(structuredClone(world.snapshot()));
    expect(observed(copy)).toEqual(observed(world));
    copies.push(copy);
    world.step();
    for (const other of copies) {
      other.step();
      expect(observed(other)).toEqual(observed(world));
      expect(fuelLeft(other)).toEqual(fuelLeft(world));
    }
  }
});

test("taking snapshots and hashes changes nothing, and a snapshot outlasts the worlds that share it", () => {
  const unbroken = observed(begin().step(TICKS).world);
  const run = begin().step(6);
  const snapshot = run.world.snapshot();
  run.world.hash();
  expect(observed(run.step(TICKS - 6).world)).toEqual(unbroken);
  for (let attempt = 0; attempt < 2; attempt++) {
    const copy = restore(snapshot);
    while (copy.tick < TICKS) copy.step();
    expect(observed(copy)).toEqual(unbroken);
  }
});

test("a restored world does not announce old faults again", () => {
  const announced = [];
  const copy = restore(begin().step(15).world.snapshot(), {
    onFault: (mod) => announced.push(mod),
  });
  while (copy.tick < TICKS) copy.step();
  expect(announced).toEqual([]);
  expect(copy.mods().find(({ id }) => id === "cc").status).toBe("suspended");
});
