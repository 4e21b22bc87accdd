// Missions at every bound, played by as many as a world holds, beside another mod's honest one.
import { expect, test } from "vitest";
import { MAX_PLAYERS } from "../../kernel/players/inputs.ts";
import { FUEL_PER_SESSION } from "../../kernel/sessions/admission.ts";
import { stepped } from "../fixtures/saved-harbour.ts";
import {
  enterRings,
  loadWithRunner,
  ringAt,
  stepUntil,
  verdictFor,
  walk,
  widgets,
} from "../fixtures/street-missions.ts";
import { startWorld } from "../fixtures/wat-world.ts";
import { overlayMod, place, wire } from "../fixtures/wired-world.ts";
import { at, mission, SCRIPT_CAPS, scripted } from "../kernel/sessions/high-street.ts";

const many = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));
const longName = (index: number) => `n${index}`.padEnd(64, "x");
const template = (name: string) => `\${${name}}`;

const WORDS = "heist:strings/en/win";
const STRINGS = {
  kind: "strings",
  id: "heist:strings/en",
  // Each of these letters takes three bytes.
  entries: { win: `${template("a").repeat(2)}${"語".repeat(3992)}` },
};
const wordy = { title: WORDS, brief: WORDS, rewards: { money: 1e9 } };
const CROWD = MAX_PLAYERS - 1;
const SPACING_M = 20;

/** Each tick it sets every objective back to waiting, in the runner's component on its session. */
const TAMPERING = `(call $entities.set (call $sessions.current)
  (column "missions:progress" "stages" "floats<64>") (f32s ${"0 ".repeat(64).trim()}))`;

function objectives(more: (index: number) => object = () => ({})) {
  return many(64, (index) => ({
    id: longName(index),
    text: WORDS,
    done: { on: { target: "goal", output: "OnTrigger" } },
    waypoint: "spot*",
    bring: { target: "spot*", withinM: 0 },
    reward: 1e9,
    ...more(index),
  }));
}

const busy = (more: object) => ({
  ...wordy,
  players: [1, 256],
  layer: many(16, (index) => place(`spot${index}`, "relay", at(1e5, index, -1e5))),
  objectives: objectives(),
  conns: [wire("OnStart > goal.Trigger")],
  fail: { timeoutS: 1e15, text: WORDS },
  ...more,
});

const picking = (x: number, name: string, pick: (index: number) => object) =>
  mission(name, {
    ...ringAt(x, 200),
    type: "generated",
    params: Object.fromEntries(many(64, (index) => [longName(index), pick(index)])),
  });

/** A grid of roads 10 m apart, and one place that none of them reaches. */
function maze() {
  const SIDE = 12;
  const positionOf = (index: number) => [
    (index % SIDE) * 10.1,
    0,
    200 + Math.floor(index / SIDE) * 10.1,
  ];
  const road = (from: number, to: number) => ({
    id: `R${from}-${to}`,
    kind: "road",
    position: positionOf(from),
    route: { from: `J${from}`, to: `J${to}`, path: [positionOf(from), positionOf(to)] },
  });
  const junctions = many(SIDE * SIDE, (index) => index);
  const registry = [
    ...junctions.map((index) => ({
      id: `J${index}`,
      kind: "junction",
      position: positionOf(index),
    })),
    ...junctions.flatMap((index) => (index % SIDE > 0 ? road(index - 1, index) : [])),
    ...junctions.flatMap((index) => (index >= SIDE ? road(index - SIDE, index) : [])),
    { id: "ISLE", kind: "isle", position: [9000, 0, 0] },
  ];
  return { kind: "base", id: "maze:world/maze", title: "Maze", ground: {}, registry };
}

const PICKERS = [
  picking(0, "a-routes", (index) => ({
    type: "point",
    pick:
      index === 0 ? { among: ["J143"] } : { route: ["start", longName(0)], fraction: index / 64 },
  })),
  picking(20, "a-chain", (index) => ({
    type: "reg",
    pick: { kind: "junction", nearest: true, ...(index < 63 && { from: longName(index + 1) }) },
  })),
  picking(40, "a-marooned", () => ({ type: "reg", pick: { kind: "isle", byRoad: true } })),
  picking(60, "a-endless", () => ({
    type: "reg",
    pick: { kind: "junction", byRoad: true, distanceM: [9000, 100_000] },
  })),
];

const honest = {
  ...mission("errand", {
    ...ringAt(0, -500),
    type: "generated",
    params: { somewhere: { type: "reg", pick: { kind: "junction" } } },
    objectives: [
      {
        id: "go",
        text: "kind:strings/en/go",
        done: { on: { target: "mat", output: "OnPlayerEnter" } },
      },
    ],
    rewards: { money: 10 },
  }),
  id: "kind:mission/errand",
  layer: [
    { ...place("mat", "trigger", at(0, 1, -502)), slug: undefined, iid: "kind:mission/errand#mat" },
  ],
};

function load(missions: object[], more = {}) {
  const heist = {
    depends: ["missions", ...Object.keys(more)],
    caps: SCRIPT_CAPS,
    systems: { script: { run: TAMPERING, writes: ["missions:progress"] } },
    documents: [STRINGS, mission("z", scripted()), ...missions],
  };
  const kind = {
    documents: [honest, { kind: "strings", id: "kind:strings/en", entries: { go: "Go" } }],
  };
  const others = { kind, maze: { documents: [maze()] }, ...more };
  return loadWithRunner(heist, others, { base: "maze:world/maze" }).modSet;
}

/** The player in slot 0 plays the honest mission, while the others stand in `rings`. */
function play(modSet, rings: number[][], sessions: number, noticeTicks = rings.length + 30) {
  const onFault = (_, { lines }) => expect.fail(lines.join("\n"));
  const { world, log } = startWorld(modSet, { onFault });
  enterRings(world, [[0, -500], ...rings], noticeTicks);
  stepUntil(world, () => world.state.sessions.count === sessions + 1, 900);
  walk(stepped(world, 20), 0, 1);
  expect(verdictFor(world)).toMatch(/^Mission passed .* Wallet £10$/);
  // What the tests leave out, such as an unlucky round of the collector, must have room too.
  const { fuelPeak, limits } = world.state.mods.named("missions");
  expect(fuelPeak).toBeLessThan(0.8 * (limits.fuelPerTick + sessions * FUEL_PER_SESSION));
  return { world, log };
}

const crowdAt = (z: number) =>
  many(CROWD, (index) => [(index % 8) - 3.5, z + Math.floor(index / 8) - 5]);

test("the longest words and most objectives, shown to the largest party", () => {
  const { world } = play(load([mission("a", busy(ringAt(0, 0)))]), crowdAt(0), 1);
  expect(world.state.sessions.running[0].ticket.party.length).toBeGreaterThan(50);
  expect(widgets(world, 1, "task")).toHaveLength(1);
});

test.each([
  [15, 4],
  [50, 1],
])("%i runs at once, whose script keeps reopening every objective", (runs, tasks) => {
  const rings = many(runs, (index) => [index * SPACING_M, 0]);
  const missions = rings.map(([x, z]) =>
    mission(`a${x}`, busy({ ...ringAt(x, z), ...scripted() })),
  );
  const { world } = play(load(missions), rings, runs);
  expect(widgets(world, runs, "task")).toHaveLength(tasks);
});

test("thousands of missions, and a sign for the most players", () => {
  const missions = many(2000, (index) =>
    mission(`a${index}`, { ...wordy, ...ringAt(index % 8, 15) }),
  );
  const { world, log } = play(load(missions), crowdAt(0), 0);
  expect(widgets(world, 1, "sign")).toHaveLength(1);
  expect(log.map(({ text }) => text).join()).toContain("no room for a start marker");
});

test("the most picks, and picks that nothing fits", () => {
  const { log } = play(
    load(PICKERS),
    many(4, (index) => [index * SPACING_M, 200]),
    2,
  );
  expect(log.map(({ text }) => text).join()).toContain("heist:mission/a-marooned cannot start");
});

test("the largest layer, and the most leases, connections, failures and consequences", () => {
  const slugs = many(256, (index) => `l${index}`);
  const lender = overlayMod(
    "lender",
    slugs.map((slug) => place(slug, "relay", { leasable: true })),
  );
  const largest = mission("a", {
    ...ringAt(0, 0),
    leases: slugs.map((slug) => ({ target: `lender:overlay/main#${slug}`, mode: "exclusive" })),
    layer: many(1023, (index) => place(`r${index}`, "relay")),
    conns: many(256, () => wire("OnStart > *.Trigger")),
    fail: { on: slugs.map((target) => ({ target, output: "OnUser1" })) },
    consequences: many(256, (index) => place(`c${index}`, "relay", { reset: { mode: "never" } })),
  });
  const { world } = play(load([largest], { lender }), [[0, 0]], 1);
  expect(verdictFor(world, 1)).toContain("Mission passed");
});
