// Two puppets with every capability, beside the harbour's mods: `fair`, and the gamemode `derby`.
import wavefile from "wavefile";
import { CAPABILITIES } from "../../../kernel/formats/capabilities.ts";
import { RULES_PRESETS } from "../../../kernel/formats/rules.ts";
import { CUBE } from "../../fixtures/client-library.ts";
import { png } from "../../fixtures/drawn-content.ts";
import { line } from "../../fixtures/many-rules.ts";
import { CRITIC, SHOP } from "../../fixtures/saved-harbour.ts";
import { loadWatWorld, type WatMods } from "../../fixtures/wat-world.ts";
import { iid, overlayMod, place, wire } from "../../fixtures/wired-world.ts";
import { boxClass, seat } from "../../kernel/players/yard.ts";
import { PUPPET_MODULE } from "./puppet.ts";

export const fairId = (slug: string) => iid(slug, "fair");
const at = (...world: number[]) => ({ at: { world } });

export const EVERY_TYPE = {
  flag: { type: "bool" },
  count: { type: "int", min: -5, max: 1000 },
  share: { type: "float" },
  total: { type: "double" },
  spot: { type: "vec3" },
  turn: { type: "quat" },
  about: { type: "entity" },
  mood: { type: "enum", values: ["calm", "wild"] },
  label: { type: "string", maxBytes: 8 },
  curve: { type: "floats", length: 3 },
};
const FIELD = { cellM: 1, min: 0, max: 99, contributions: { max: 5, rangeM: 64 } };
const LID = {
  ...CUBE,
  name: "lid",
  health: 50,
  collider: { ...CUBE.collider, offset: [0, 0.6, 0] },
};
const PROP = { extends: ["core:prop_physics"], parts: [CUBE] };
const LIDDED = {
  ...PROP,
  parts: [CUBE, LID],
  joints: [{ type: "hinge", a: "root", b: "lid", anchor: [0, 0.3, 0], breakForce: 9000 }],
  destructible: {
    mode: "gibs",
    health: 500,
    gibs: ["fair:class/crate"],
    spawnOnBreak: "fair:class/crate",
  },
};
const MIXED = { "fair:mixed": {} };

const CLASSES = {
  crate: {
    ...PROP,
    components: MIXED,
    io: { inputs: { Ring: "string", Aim: "vec3" }, outputs: { OnRung: "float", OnUse: null } },
    keyvalues: {
      sign: { type: "string", default: "Hello" },
      stops: { type: "vec3", array: true, default: [[1, 2, 3]] },
    },
  },
  chest: LIDDED,
  trunk: { ...LIDDED, fused: true },
  cart: boxClass([1, 0.5, 2], 200, {
    extends: PROP.extends,
    components: { ...MIXED, seat: [seat({ driver: true }), seat()] },
  }),
  raft: boxClass([3, 0.2, 3], 500, { motion: "kinematic" }),
  post: boxClass([0.3, 2, 0.3], 50, {
    motion: "static",
    systems: { power: { role: "conductor", ports: ["line"] } },
  }),
  wand: boxClass([0.1, 0.1, 0.4], 1, { components: { tool: {} } }),
  flag: { components: MIXED },
};

function mission(name: string, placement: string) {
  const id = `fair:mission/${name}`;
  const own = ({ slug, ...entry }) => ({ iid: `${id}#${slug}`, ...entry });
  const tally = fairId(`${name}-tally`);
  return {
    kind: "mission",
    id,
    type: "generated",
    placement,
    players: [1, 4],
    params: { laps: { type: "int" } },
    leases: [tally, fairId(`${name}-prize`)].map((target) => ({ target, mode: "exclusive" })),
    layer: [
      place("gate", "trigger", { ...at(0, 1, -9), kv: { size: [30, 2, 1] } }),
      place("loot", "fair:class/crate", at(20, 0.25, 0)),
    ].map(own),
    objectives: [
      {
        id: "fill",
        text: "fair:strings/main/fill",
        done: { on: { target: tally, output: "OnHitMax" } },
      },
    ],
    fail: { on: [{ target: "gate", output: "OnPlayerEnter" }] },
    script: { system: "fair:system/script", caps: SCRIPT_CAPS },
    state: { fields: { laps: "int", spot: "vec3", sign: "string" } },
    rewards: { money: 100 },
  };
}

const CAPS = Object.keys(CAPABILITIES);
const GRANTED = ["session.host", "player.manage"];
const SCRIPT_CAPS = CAPS.filter((capability) => !GRANTED.includes(capability));
const hum = new wavefile.WaveFile();
hum.fromScratch(1, 8000, "16", [0, 0]);

function systemOf(mod: string, more = {}) {
  return {
    mode: "authoritative",
    reads: ["shop:stock", "dynamics"],
    writes: ["transform", "health", `${mod}:mixed`, `${mod}:tag`],
    fieldsWritten: [`${mod}:heat`, "shop:smell"],
    eventsIn: [`${mod}:Ping`, "shop:Sold", "Contact", "Damaged", "OnTimer", "OnUser1"],
    eventsOut: [`${mod}:Ping`],
    queries: {
      Mixed: { with: [`${mod}:mixed`, "transform"] },
      Own: { with: ["transform"], own: true },
      Tagged: { with: [`${mod}:tag`], without: ["shop:stock"] },
    },
    ...more,
  };
}

const PUPPET = {
  module: PUPPET_MODULE,
  caps: CAPS,
  limits: { memMB: 1 },
  manifest: {
    settings: {
      isLoud: { type: "bool", default: true },
      laps: { type: "int", default: 3 },
      motto: { type: "string", default: "Roll up" },
    },
  },
  components: {
    mixed: {
      fields: EVERY_TYPE,
      allows: ["force", "kinematic", "joint", "damage", "io", "present"],
    },
    tag: { fields: { count: { type: "int" } } },
  },
  events: { ping: { fields: EVERY_TYPE } },
  fields: { heat: FIELD },
};

const FAIR = overlayMod(
  "fair",
  [
    place("crate", "fair:class/crate", {
      ...at(0, 0.25, -2),
      conns: [wire("OnRung > fuse.Trigger")],
    }),
    place("chest", "fair:class/chest", at(-3, 0.25, -3)),
    place("trunk", "fair:class/trunk", at(-5, 0.25, -3)),
    place("cart", "fair:class/cart", at(3, 0, -2)),
    place("flag", "fair:class/flag", { ...at(3, 2, -2), parent: fairId("cart") }),
    place("raft", "fair:class/raft", at(-9, 0, 0)),
    place("wand", "fair:class/wand", at(1, 0, 4)),
    place("east", "fair:class/post", at(9, 0, 9)),
    place("west", "fair:class/post", at(-9, 0, 9)),
    { op: "link", slug: "cable", a: fairId("east"), b: fairId("west") },
    place("hung", "fair:class/crate", at(-9, 2.3, 9)),
    { op: "weld", slug: "bolt", a: fairId("hung"), b: fairId("west"), breakForce: 5000 },
    // By the time that a case begins, one has fallen, one has been broken and one has expired.
    place("fallen", "fair:class/crate", at(9, 3, 12)),
    { op: "weld", slug: "thread", a: fairId("fallen"), b: "@world", breakForce: 1 },
    place("smashed", "fair:class/chest", at(-14, 0.25, -6)),
    place("expired", "relay", { reset: { mode: "ttl", ttlS: 0.1 } }),
    place("fuse", "relay", { conns: [wire("OnTrigger > hung.Kill", { delay: 0.1 })] }),
    place("beat", "timer", { kv: { interval: 0.1 }, conns: [wire("OnTimer > crate.FireUser1")] }),
    ...["dash", "heist", "spare"].flatMap((name, index) => [
      place(`${name}-tally`, "counter", { kv: { max: 4 } }),
      place(`${name}-prize`, "fair:class/chest", at(14, 0.25, 2 * index)),
    ]),
  ],
  {
    ...PUPPET,
    depends: ["shop"],
    classes: CLASSES,
    systems: {
      drive: systemOf("fair", { mode: "deterministic", phase: "physics" }),
      main: systemOf("fair"),
      script: systemOf("fair"),
      show: { phase: "post", reads: ["transform"], queries: { All: { with: ["transform"] } } },
    },
    assets: { "hum.wav": hum.toBuffer(), "mark.png": png(4, 4) },
    documents: [
      mission("dash", "prefer_shared"),
      mission("heist", "private_only"),
      mission("spare", "prefer_shared"),
      line("fair:line/hello"),
      { kind: "strings", id: "fair:strings/main", entries: { fill: "Fill it" } },
      { kind: "sound", id: "fair:sound/hum", files: ["hum.wav"], bus: "sfx" },
      { kind: "decal", id: "fair:decal/mark", albedo: "mark.png", sizeM: [1, 1] },
      {
        kind: "particle",
        id: "fair:particle/dust",
        ...Object.fromEntries(["count", "lifeS", "speedMs", "sizeM"].map((key) => [key, [1, 1]])),
      },
    ],
  },
);

const DERBY = overlayMod("derby", [place("bat", "derby:class/bat", at(-1, 0, 4))], {
  ...PUPPET,
  isGamemode: true,
  depends: ["shop"],
  classes: { bat: CLASSES.wand, ball: { ...PROP, components: { "derby:mixed": {} } } },
  systems: { main: systemOf("derby") },
});

export const FAIR_MODS: WatMods = { shop: SHOP, critic: CRITIC, fair: FAIR, derby: DERBY };

export function loadFair(mods = FAIR_MODS) {
  const puppets = ["fair", "derby"].filter((id) => id in mods);
  return loadWatWorld(mods, {
    grants: Object.fromEntries(puppets.map((id) => [id, GRANTED])),
    components: { rules: { ...RULES_PRESETS.rules12, pvp: "on" } },
  });
}
