// The physics and damage calls at their worst in the town, for a whole budget: what their prices rest on.
// The time is that of a tick, so it includes the commit and the step of the bodies that were pushed.
import { part } from "../fixtures/physics-world.ts";
import { watWorld } from "../fixtures/wat-world.ts";
import { median, millisecondsOf, type Report } from "./measure.ts";

const BUDGET = 5_000_000;
const BODIES = 50;
const IDS = "(i32.const 16)";
const NTH = `(i32.add (global.get $first) (i32.rem_u (local.get $i) (i32.const ${BODIES})))`;
const aimed = (call: string) => `(i32.store ${IDS} ${NTH}) ${call}`;
const ray = (lanes: string) =>
  aimed(`(call $physics.rays (f32list ${lanes}) ${IDS} (i32.const 1) (out))`);
const sphere = (radiusM: number) =>
  `(call $physics.overlaps (f32.const 0) (f32.const 1) (f32.const 0) (f32.const ${radiusM}) (out))`;

const CALLS: Record<string, string> = {
  "rays, short": ray("0 0.5 9 0 -1 0 1"),
  "rays, from inside a thing": ray("0 0.3 0 0 -1 0 1"),
  "rays, over the roofs": ray("-450 12 -440 1 0 1 1000"),
  "rays, down the street": ray("2 1 90 0 0 -1 1000"),
  "overlaps, small": sphere(0.1),
  "overlaps, large": sphere(20),
  push: aimed(`(call $physics.push ${IDS} (i32.const 1) (f32list 0.001 0 0))`),
  "push-at": aimed(`(call $physics.push-at ${IDS} (i32.const 2) (f32list 0.001 0 0 0 0 0))`),
  twist: aimed(`(call $physics.twist ${IDS} (i32.const 2) (f32list 0 0.001 0))`),
  "may-push": `(drop (call $physics.may-push (i32.const 9)))`,
  "damage.deal": `(call $damage.deal ${NTH} (i32.const 0) (f32.const 1) (i32.const 0))`,
  "may-deal": `(drop (call $damage.may-deal (i32.const 9)))`,
};

const TICKS_EACH = 16;
const CALLS_A_TICK = 1000;

/** Each call has its turn of ticks. `first` is the id that the first crate will have. */
function startTown(first: number) {
  const turnsTaken = `(i32.div_u (call $time.tick) (i32.const ${TICKS_EACH}))`;
  const turn = `(i32.rem_u ${turnsTaken} (i32.const ${Object.keys(CALLS).length}))`;
  const turns = Object.values(CALLS).map(
    (call, index) =>
      `(if (i32.eq ${turn} (i32.const ${index})) (then (repeat ${CALLS_A_TICK} ${call})))`,
  );
  const crate = {
    parts: [part("root", { physmat: "core:phys/wood", dims: [0.6, 0.6, 0.6], health: 1e6 })],
    destructible: { mode: "none", health: 1e6 },
  };
  const aa = {
    caps: ["physics.query", "physics.force", "damage.deal"],
    limits: { fuelPerTick: 20 * BUDGET },
    classes: { crate },
    wat: `(global $first i32 (i32.const ${first}))`,
    realloc: "(i32.const 0x8000)",
    systems: { main: { eventsIn: ["Damaged"], run: turns.join(" ") } },
  };
  return watWorld({ aa }, { world: { base: "ncl:world/town" } });
}

export default function benchmark(): Report {
  const run = startTown(startTown(0).world.state.entities.nextId);
  for (let n = 0; n < BODIES; n++) {
    run.place("aa:class/crate", { transform: { position: [0, 0.3, -n] } });
  }
  // One round to warm up.
  run.step(TICKS_EACH * Object.keys(CALLS).length);
  const aa = run.world.state.mods.named("aa");
  const rows = Object.keys(CALLS).map((call) => {
    const times = Array.from({ length: TICKS_EACH }, () => millisecondsOf(run.step));
    const fuel = aa.fuelBudget - aa.fuelLeft;
    const ms = (median(times.slice(TICKS_EACH / 2)) * BUDGET) / fuel;
    const fuelEach = Math.round(fuel / CALLS_A_TICK);
    return { call, "fuel each": fuelEach, "ms for 5M fuel": Number(ms.toFixed(1)) };
  });
  const [fault] = run.report("aa").faults;
  if (fault) throw new Error(fault.message);
  return { title: "Physics calls at their worst", rows };
}
