// A mod with code declares a door. A stranger with no code places one and wires it up.
import { afterAll, beforeAll, expect, test } from "vitest";
import { World } from "../../host/runtime/world.ts";
import { openFolder } from "../fixtures/compiled-world.ts";
import { emptyFolder, removeSourceMods, writeSourceMod } from "../fixtures/source-mod.ts";
import { iid, overlayMod, place, wire } from "../fixtures/wired-world.ts";

const CODE = `import { catalogue, Entity, io, keyvalues, log, present, Signals, ui, Vec3 } from "modyard/sdk";
import { ButtonPressed, Started } from "./generated";

export function swing(signals: Signals): void {
  while (signals.next()) {
    const door = signals.entity;
    log(\`\${signals.isInput ? "input" : "output"} \${signals.port} \${signals.number}\`);
    if (signals.port !== "Open") continue;
    const speed = signals.number * keyvalues.number(door, "gearing");
    io.output(door, "OnOpened", \`\${speed}\`, signals.activator);
    log(\`\${catalogue.classOf(door).id} \${keyvalues.text(door, "tags", 1)} \${keyvalues.count(door, "tags")}\`);
  }
}

export function begin(started: Started, presses: ButtonPressed): void {
  if (started.length > 0) io.input(io.find("own*")[0], "Open", "1", 1);
  while (presses.next()) log(\`pressed \${presses.button}\`);
}

export function show(): void {
  ui.row(Entity.NONE, ["a\\tb", "c"]);
  ui.button(Entity.NONE, "Ring", "ring");
  present.light(Vec3.UP, Vec3.RIGHT, 5, 10);
}
`;

const door = {
  io: { inputs: { Open: "float" }, outputs: { OnOpened: "float" } },
  keyvalues: {
    gearing: { type: "float", default: 1 },
    tags: { type: "string", array: true, default: [] },
  },
};
const parent = emptyFolder();
const doors = overlayMod("doors", [place("own", "doors:class/door")]);
writeSourceMod(
  "doors",
  {
    ...doors,
    code: CODE,
    caps: [
      "entity.read",
      "io.listen",
      "io.fire:own",
      "catalogue.read",
      "ui.widgets",
      "present.emit",
    ],
    classes: { door },
    systems: {
      swing: { eventsIn: ["Open", "OnOpened", "Trigger"] },
      begin: { eventsIn: ["Started", "ButtonPressed"] },
      show: { phase: "post" },
    },
  },
  parent,
);
const house = overlayMod("aa", [
  place("clock", "timer", {
    kv: { interval: 0.1 },
    conns: [wire("OnTimer > front.Open", { param: 2, times: 1 })],
  }),
  place("front", "aa:class/red", {
    kv: { gearing: 1.5, tags: ["x", "y"] },
    conns: [wire("OnOpened > total.Add")],
  }),
  place("total", "counter", { kv: { max: 3 }, conns: [wire("OnHitMax > done.Trigger")] }),
  place("done", "relay"),
]);
const folder = writeSourceMod(
  "aa",
  { ...house, depends: ["doors"], classes: { red: { extends: ["doors:class/door"] } } },
  parent,
);

const trace = [];
const log = [];
let world: World;
beforeAll(async () => {
  const { modSet } = await openFolder(folder);
  const onLog = ({ tick, text }) => log.push(`${tick} ${text}`);
  world = World.start(modSet, { clock: false, onLog, onDelivery: (row) => trace.push(row) });
  world.queueInput({ kind: "press-button", player: 1, mod: "doors", id: "ring" });
  world.queueInput({ kind: "press-button", player: 1, mod: "aa", id: "not for doors" });
  for (let tick = 0; tick < 61; tick++) world.step();
});
afterAll(removeSourceMods);

test("a mod's inputs and outputs are wired like any other, on another mod's instance", () => {
  expect(trace).toEqual([
    { tick: 7, source: iid("clock"), output: "OnTimer", target: iid("front"), input: "Open" },
    { tick: 8, source: iid("front"), output: "OnOpened", target: iid("total"), input: "Add" },
    { tick: 9, source: iid("total"), output: "OnHitMax", target: iid("done"), input: "Trigger" },
    {
      tick: 60,
      source: "doors:system/begin",
      output: "",
      target: iid("own", "doors"),
      input: "Open",
    },
  ]);
});

test("it hears its own ports and its own buttons, and nobody else's", () => {
  expect(log).toEqual([
    "0 pressed ring",
    "7 input Open 2.0",
    "7 aa:class/red y 2",
    "8 output OnOpened 3.0",
    "60 input Open 1.0",
    "60 doors:class/door  0",
  ]);
});

test("what it shows reaches the stage", () => {
  const widgets = [
    { kind: "table", rows: [["a b", "c"]] },
    { kind: "button", label: "Ring", id: "ring" },
  ];
  expect(world.state.stage.panelsFor(5)).toEqual([{ mod: "doors", widgets }]);
  expect(world.state.stage.held()).toEqual([
    { kind: "light", position: [0, 1, 0], colour: [1, 0, 0], intensity: 5, rangeM: 10 },
  ]);
});
