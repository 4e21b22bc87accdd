// Each host function at its worst, for a whole budget: what the prices in host/api rest on.
import { median, millisecondsOf, type Report } from "../../bench/measure.ts";
import { type WatMod, watWorld } from "../../fixtures/wat-world.ts";

const BUDGET = 5_000_000;
const ROWS = 4000;
/** As many of the widest components as one mod may define. */
const KINDS = 15;
const FIRST = "(i32.const 2)";
const NTH = `(i32.add (i32.const 2) (i32.rem_u (local.get $i) (i32.const ${ROWS})))`;
const LONG_TEXT = `(text "${"é".repeat(200)}")`;
const BLANK = "(i32.const 0x400000)";

const table = (count: number, entry: (index: number) => [string, unknown]) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));
const wideFields = table(64, (index) => [`f${index}`, { type: "vec3" }]);
const kinds = (entry: (index: number) => unknown) => table(KINDS, (n) => [`k${n}`, entry(n)]);
const kindNames = Object.keys(kinds(() => 0)).map((name) => `aa:${name}`);

const HANDLES = {
  label: `(column "aa:row" "label" "string<256>")`,
  flag: `(column "aa:row" "flag" "bool")`,
  turn: `(column "transform" "rotation" "quat")`,
  odd: `(component "aa:odd")`,
  kind: `(component "aa:k0")`,
  big: `(class "aa:class/big")`,
  crate: `(class "aa:class/crate")`,
  ping: `(event "aa:Ping")`,
  pinged: `(event-column "aa:Ping" "f0" "vec3")`,
  heat: `(field "aa:heat")`,
};

const write = (query: number, column: string, bytes: number) =>
  `(call $queries.write (i32.const ${query}) (global.get $${column}) ${BLANK} (i32.const ${bytes}))`;
const read = (query: number, column: string) =>
  `(call $queries.read (i32.const ${query}) (global.get $${column}) (out))`;
const spawn = (name: string) =>
  `(call $spawning.spawn (global.get $${name}) ${"(f32.const 0) ".repeat(6)} (f32.const 1))`;
const NTH_TILE = "(global.get $heat) (i32.sub (i32.const 4000) (local.get $i)) (i32.const 0)";
const NTH_KEY = `(i32.store (i32.const 16) (i32.or (i32.and (local.get $i) (i32.const 0x7f))
  (i32.shl (i32.shr_u (local.get $i) (i32.const 7)) (i32.const 8)))) (i32.const 16) (i32.const 4)`;
const NTH_KIND = `(i32.add (global.get $kind) (i32.rem_u (local.get $i) (i32.const ${KINDS})))`;

/** Queries 0, 1 and 2 match every row, every other row and one row. */
const CALLS: Record<string, string> = {
  "log.write": `(call $log.write ${LONG_TEXT})`,
  "time.tick": "(drop (call $time.tick))",
  "random.next": "(drop (call $random.next))",
  "settings.rule": `(call $settings.rule (text "pvp") (out))`,
  "vocabulary.column": `(drop ${HANDLES.flag})`,
  "queries.count": "(drop (call $queries.count (i32.const 0)))",
  "queries.entities, scattered": "(call $queries.entities (i32.const 1) (out))",
  "queries.read": read(0, "label"),
  "queries.read, scattered text": read(1, "label"),
  "queries.read, scattered bytes": read(1, "flag"),
  "queries.read, one row": read(2, "flag"),
  "queries.write, text": write(0, "label", 256 * ROWS),
  "queries.write, scattered text": write(1, "label", 128 * ROWS),
  "queries.write, scattered bytes": write(1, "flag", ROWS / 2),
  "queries.write, one row": write(2, "label", 256),
  "entities.class-of": `(drop (call $entities.class-of ${NTH}))`,
  "entities.has": `(drop (call $entities.has ${NTH} (global.get $odd)))`,
  "entities.get": `(call $entities.get ${NTH} (global.get $turn) (out))`,
  "entities.set": `(call $entities.set ${NTH} (global.get $label) ${BLANK} (i32.const 256))`,
  "entities.add and remove, wide": `(if (i32.and (call $time.tick) (i32.const 1))
    (then (call $entities.remove ${NTH} ${NTH_KIND})) (else (call $entities.add ${NTH} ${NTH_KIND})))`,
  "entities.add, wide": `(call $entities.add (i32.add ${NTH} (i32.mul (call $time.tick) (i32.const 250))) (global.get $kind))`,
  "spawning.spawn": `(drop ${spawn("crate")})`,
  "spawning.spawn and despawn, wide": `(call $spawning.despawn ${spawn("big")})`,
  "events.read": "(call $events.read (global.get $pinged) (out))",
  "events.sender": "(call $events.sender (global.get $ping) (i32.const 0) (out))",
  "events.raise": `(call $events.raise (global.get $ping) (i32.const 64) (i32.const 64) ${BLANK} (i32.const 768))`,
  "events.raise, empty": `(call $events.raise (global.get $ping) ${BLANK} (i32.const 0) ${BLANK} (i32.const 0))`,
  "fields.sample, one": `(call $fields.sample (global.get $heat) ${BLANK} (i32.const 2) (out))`,
  "fields.sample, many": `(call $fields.sample (global.get $heat) ${BLANK} (i32.const 2000) (out))`,
  "fields.tiles": "(call $fields.tiles (global.get $heat) (out))",
  "fields.read-tile":
    "(call $fields.read-tile (global.get $heat) (i32.const 9) (i32.const 9) (out))",
  "fields.write-tile and clear-tile": `(call $fields.clear-tile ${NTH_TILE})
    (drop (call $fields.write-tile ${NTH_TILE} ${BLANK} (i32.const 256)))`,
  "fields.set-background": "(call $fields.set-background (global.get $heat) (f32.const 1))",
  "fields.contribute": `(drop (call $fields.contribute (global.get $heat) ${FIRST}
    (f32.convert_i32_u (i32.and (local.get $i) (i32.const 31)))
    (f32.div (f32.convert_i32_u (local.get $i)) (f32.const 64)) (f32.const 1)))`,
  "storage.get": `(call $storage.get (text "k1") (out))`,
  "storage.keys": "(call $storage.keys (out))",
  "storage.set": `(call $storage.set ${NTH_KEY} ${BLANK} (i32.const 100))`,
  "storage.remove": `(call $storage.remove ${NTH_KEY})`,
};

function modCalling(call: string, calls: number): WatMod {
  const names = Object.keys(HANDLES);
  const bindings = names.map((name) => `(global.set $${name} ${HANDLES[name]})`);
  return {
    pages: 100,
    limits: { fuelPerTick: 4 * BUDGET, spawnMax: 100_000, eventsPerTick: 100_000 },
    components: {
      row: { fields: { label: { type: "string", maxBytes: 256 }, flag: { type: "bool" } } },
      odd: {},
      last: {},
      ...kinds(() => ({ fields: wideFields })),
    },
    classes: {
      crate: { components: { "aa:row": {} } },
      big: { components: table(4, (index) => [kindNames[index], {}]) },
    },
    events: { ping: { fields: wideFields } },
    fields: { heat: { cellM: 0.25, min: 0, max: 9, contributions: { max: 1, rangeM: 64 } } },
    wat: names.map((name) => `(global $${name} (mut i32) (i32.const 0))`).join(" "),
    start: `${bindings.join(" ")} (repeat 64 (i32.store offset=64
      (i32.shl (local.get $i) (i32.const 2)) (i32.add (global.get $pinged) (local.get $i))))`,
    realloc: "(i32.const 0x10000)",
    systems: {
      main: {
        writes: ["transform", "aa:row", "aa:odd", "aa:last", ...kindNames],
        fieldsWritten: ["aa:heat"],
        eventsIn: call.includes("events.raise") ? [] : ["aa:Ping"],
        eventsOut: ["aa:Ping"],
        queries: {
          A: { with: ["aa:row"] },
          B: { with: ["aa:row", "aa:odd"] },
          C: { with: ["aa:row", "aa:last"] },
        },
        run: `(repeat ${calls} ${call})`,
      },
    },
  };
}

function millisecondsFor(call: string, calls: number): { ms: number; fuel: number } {
  const run = watWorld({ aa: modCalling(call, calls) });
  const { editor, state } = run.world;
  const aa = state.mods.named("aa");
  for (let row = 0; row < ROWS; row++) {
    run.place("aa:class/crate", row % 2 === 0 ? {} : { "aa:odd": {} });
    editor.setField("aa:heat", 1, { xM: 4 * row, zM: 0 });
    if (row < 1000) aa.storage.set(`k${(row * 7919) % 1000}`, new Uint8Array(8));
  }
  editor.set(ROWS + 1, "aa:last", {});
  const ticks = Array.from({ length: calls <= 2 ? 1 : 12 }, () => {
    for (let index = 0; index < 256; index++) editor.raise("aa:Ping", {}, "aa");
    const ms = millisecondsOf(run.step);
    return { ms, fuel: aa.fuelBudget - aa.fuelLeft };
  });
  const [fault] = run.report("aa").faults;
  if (fault) throw new Error(fault.message);
  const warm = ticks.slice(-9);
  const ms = median(warm.map((tick) => (tick.ms * BUDGET) / tick.fuel));
  return { ms, fuel: Math.max(...warm.map(({ fuel }) => fuel)) };
}

export default function costliestCalls(only = ""): Report {
  const chosen = Object.entries(CALLS).filter(([name]) => name.includes(only));
  const rows = chosen.map(([name, call]) => {
    const fuelEach = millisecondsFor(call, 2).fuel - millisecondsFor(call, 1).fuel;
    const { ms } = millisecondsFor(call, Math.max(3, Math.floor(BUDGET / fuelEach)));
    return { call: name, "fuel each": fuelEach, "ms for 5M fuel": Number(ms.toFixed(1)) };
  });
  return { title: "Host functions at their worst", rows };
}
