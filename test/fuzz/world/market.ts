// A mod with no code that uses nearly every key which the kernel reads, all within a few ticks.
import { CUBE } from "../../fixtures/client-library.ts";
import { iid, overlayMod, place, wire } from "../../fixtures/wired-world.ts";
import { boxClass, seat } from "../../kernel/players/yard.ts";
import { EVERY_TYPE } from "./fair-mods.ts";

const id = (slug: string) => iid(slug, "market");
const at = (...world: number[]) => ({ at: { world, rot: [0, 0, 0, 1] } });
const stall = (slug: string, name: string, more = {}) => place(slug, `market:class/${name}`, more);
const RESET = { mode: "ttl", ttlS: 0.1 };
const PROP = { extends: ["core:prop_physics"], parts: [{ ...CUBE, physmat: "market:phys/cork" }] };

const JOINTS = [
  { type: "hinge", axis: [1, 0, 0], limits: [-1, 1], motor: { speed: 1, maxForce: 50 } },
  { type: "slider", axis: [0, 1, 0], limits: [0, 1], motor: { speed: 1 } },
  { type: "ball", angLimits: Array.from({ length: 3 }, () => [-1, 1]) },
  { type: "rope", limits: [0, 2] },
  { type: "fixed", breakForce: 9000, onBreak: "OnSnapped" },
  { type: "keepupright", axis: [0, 1, 0], a: "@world" },
];
const COLLIDERS = [
  { shape: "box", dims: [0.3, 0.3, 0.3] },
  { shape: "sphere", dims: [0.2] },
  { shape: "capsule", dims: [0.1, 0.4] },
];

function jointed({ type, ...joint }, index: number) {
  const collider = { ...COLLIDERS[index % COLLIDERS.length], offset: [0, 0.6, 0] };
  return {
    ...PROP,
    parts: [CUBE, { ...CUBE, name: "lid", health: 50, collider }],
    joints: [{ type, a: "root", b: "lid", anchor: [0, 0.3, 0], ...joint }],
  };
}

const GOODS = { count: 5, share: 0.5, total: 2, spot: [1, 2, 3], label: "cod", curve: [1, 2, 3] };

const CLASSES = {
  ...Object.fromEntries(JOINTS.map((joint, index) => [joint.type, jointed(joint, index)])),
  crate: {
    ...PROP,
    components: { "market:goods": GOODS, health: { hp: 9 }, light: {} },
    io: { inputs: { Ring: "string", Aim: "vec3" } },
    keyvalues: {
      sign: { type: "string", default: "Hello" },
      stops: { type: "vec3", array: true, default: [[1, 2, 3]] },
    },
  },
  trunk: {
    ...jointed(JOINTS[4], 0),
    fused: true,
    destructible: { mode: "gibs", health: 500, gibs: ["market:class/crate"], reset: RESET },
  },
  cart: boxClass([1, 0.5, 2], 200, { components: { seat: [seat({ exit: [1, 0, 0] })] } }),
  raft: boxClass([3, 0.2, 3], 500, { motion: "kinematic" }),
  post: boxClass([0.3, 2, 0.3], 50, {
    motion: "static",
    systems: { power: { role: "conductor", ports: ["line"] } },
  }),
  wand: boxClass([0.1, 0.1, 0.4], 1, { components: { tool: {} } }),
  flag: { components: { transform: { position: [0, 0, 0] }, dynamics: { velocity: [0, 0, 0] } } },
  abacus: { extends: ["core:logic/counter"], keyvalues: { start: { type: "float", default: 1 } } },
};

const ON_BEAT = [
  wire("OnTimer > tally.Add", { param: 1, delay: 0.02, times: 3 }),
  wire("OnTimer > beads.Subtract", { param: 1 }),
  wire("OnTimer > crate.Ring", { param: "ding" }),
  wire("OnTimer > crate.Aim", { param: [1, 2, 3], delay: 1 }),
  wire("OnTimer > fork.SetValue", { param: true }),
  wire("OnTimer > fork.AddOutput", { param: "OnTrue tally:Add:1:0.5:2" }),
  wire("OnTimer > menu.PickRandomShuffle"),
];

const ENTRIES = [
  ...JOINTS.map(({ type }, index) => stall(`${type}-box`, type, at(2 * index, 0.3, -8))),
  stall("crate", "crate", { ...at(0, 0.3, -2), kv: { sign: "Shut", stops: [[0, 1, 2]] } }),
  stall("trunk", "trunk", { at: { reg: "OLD", offset: [-5, 0.25, -3] }, reset: RESET }),
  stall("cart", "cart", at(3, 0, -14)),
  stall("flag", "flag", { ...at(3, 2, -2), parent: id("cart") }),
  stall("raft", "raft", at(-9, 0, 0)),
  stall("deck", "raft", { ...at(-9, 3, 0), parent: id("raft") }),
  stall("wand", "wand", at(1, 0, 4)),
  stall("east", "post", at(9, 0, 9)),
  stall("west", "post", at(-9, 0, 9)),
  { op: "link", slug: "cable", a: id("east"), b: id("west") },
  stall("hung", "crate", at(-9, 2.3, 9)),
  { op: "weld", slug: "bolt", a: id("hung"), b: id("west"), breakForce: 5000 },
  { op: "weld", slug: "nail", a: id("ball-box"), b: "@world" },
  { op: "modify", target: id("east"), set: at(8, 0, 9), reset: RESET },
  place("gate", "trigger", {
    kv: { size: [4, 4, 4] },
    conns: [wire("OnPlayerEnter > beat.FireNow")],
  }),
  place("beat", "timer", { kv: { interval: 0.1 }, conns: ON_BEAT }),
  place("drip", "timer", { kv: { random: [0.1, 0.2] } }),
  place("tally", "counter", {
    kv: { min: 0, max: 4, start: 0 },
    conns: [wire("OutValue > menu.InValue"), wire("OutValue > beads.Add")],
  }),
  stall("beads", "abacus"),
  place("fork", "branch"),
  place("menu", "case", { kv: { cases: ["1"] }, conns: [wire("OnCase01 > fork.Test")] }),
];

const ERRAND = {
  kind: "mission",
  id: "market:mission/errand",
  type: "rails",
  placement: "prefer_shared",
  players: [1, 4],
  leases: ["tally", "hinge-box"].map((slug) => ({ target: id(slug), mode: "exclusive" })),
  layer: [
    {
      ...stall("loot", "crate", at(20, 0.25, 0)),
      slug: undefined,
      iid: "market:mission/errand#loot",
    },
  ],
  conns: [wire("OnStart > loot.Ring", { param: "go", delay: 0.1 })],
  objectives: [
    {
      id: "fill",
      text: "market:strings/main/fill",
      done: { on: { target: id("tally"), output: "OnHitMax" } },
      reward: 5,
    },
  ],
  fail: { timeoutS: 60 },
  consequences: [{ op: "modify", target: id("hinge-box"), set: at(0, 1, -12), reset: RESET }],
  state: { fields: { laps: "int" } },
  rewards: { money: 100 },
};

const BASE = {
  kind: "base",
  id: "market:world/square",
  title: "Square",
  ground: { physmat: "market:phys/cork" },
  colliders: [
    { shape: "box", centre: [0, 0, 0], dims: [2, 0.2, 2] },
    {
      shape: "hull",
      points: [
        [5, 0, 5],
        [7, 0, 5],
        [5, 0, 7],
        [5, 1, 5],
      ],
    },
  ],
  spawns: [{ position: [0, 0.1, 0], yawRad: 0 }],
  registry: [{ id: "NEW", kind: "landmark", position: [0, 0, 0] }],
  aliases: [
    {
      ...{ old: "OLD", new: ["NEW"], why: "redraw" },
      ...{ build: `sha256:${"0".repeat(64)}`, at: "Spring", xform: [1, 1, 0] },
    },
  ],
};

const CORK = { densityKgM3: 240, friction: 0.6, restitution: 0.2, fail: "crumble" };

export const MARKET = overlayMod("market", ENTRIES, {
  manifest: { settings: { share: { type: "float", default: 0.5 } } },
  classes: CLASSES,
  components: { goods: { fields: EVERY_TYPE }, till: { world: true, fields: EVERY_TYPE } },
  fields: { smell: { cellM: 1, min: 0, max: 9 } },
  documents: [
    BASE,
    ERRAND,
    { kind: "physmat", id: "market:phys/cork", ...CORK },
    { kind: "strings", id: "market:strings/main", entries: { fill: "Fill it" } },
  ],
});

export const MARKET_WORLD = {
  base: BASE.id,
  limits: { market: {} },
  settings: { market: { share: 1 } },
  rewards: {},
};
