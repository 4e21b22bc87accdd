// Two valid mods that between them use every content kind. `acme` builds on the town of `burg`.
import { doc, type Files, manifest, WORLD } from "./in-memory.ts";

export const HASH = `sha256:${"0".repeat(64)}`;
export const HERE = { world: [0, 0, 0], rot: [0, 0, 0, 1] };

export function part(name: string) {
  return {
    name,
    node: name,
    physmat: "core:phys/steel",
    collider: { shape: "box", dims: [1, 1, 1] },
  };
}

export function place(iid: string, entityClass: string, more = {}) {
  return { op: "place", iid, class: entityClass, at: HERE, ...more };
}

export function overlay(id: string, entries: unknown[], more = {}) {
  return doc("overlay", id, { layer: "overlay", entries, ...more });
}

function wheel(name: string) {
  const suspension = { restM: 0.3, travelM: 0.2, stiffnessNpm: 30000, dampingNspm: 3000 };
  return { part: name, radiusM: 0.3, steer: 0.5, drive: 0.5, brake: 0.5, tyre: "road", suspension };
}

function wear(name: string, slot: string, more = {}) {
  const physical = { massKg: 0.2, insulationClo: 0.1, waterproof: 0, flammability: 0.5 };
  const lods = [{ mesh: "mesh/bin.glb", maxDist: 50 }];
  return doc("wear", `acme:wear/${name}`, {
    slot,
    layer: 1,
    lods,
    morphs: [],
    ...physical,
    ...more,
  });
}

const burg: Files = {
  "burg/mod.json": manifest("burg"),
  "burg/base.json": doc("base", "burg:world/town", {
    title: "Town",
    registry: [
      {
        id: "B1",
        leasable: true,
        kind: "building",
        position: [0, 0, 0],
        footprint: [
          [0, 0],
          [9, 0],
          [0, 9],
        ],
        heightM: 8,
      },
      { id: "B1-W1", kind: "face", position: [4, 0, 0] },
    ],
    aliases: [{ old: "B0", new: ["B1"], why: "redraw", build: HASH, at: "2026-01-01" }],
    entries: [place("gen#B1.lamp.1", "burg:prop/lamp")],
  }),
  "burg/lamp.json": doc("class", "burg:prop/lamp", {
    parts: [part("post")],
    components: { light: { type: "spot", coneDeg: 120, part: "post" }, powered: {} },
    systems: { power: { role: "consumer", drawW: 40, ports: ["mains"] } },
    keyvalues: { tilt: { type: "float", min: 0, max: 1 } },
  }),
  "burg/street.json": overlay("burg:overlay/street", [
    place("burg:overlay/street#lamp", "burg:prop/lamp", { name: "lamp", leasable: true }),
  ]),
};

const things: Files = {
  "acme/mesh/bin.glb": "",
  "acme/tex/green.png": "",
  "acme/audio/thud.ogg": "",
  "acme/hdpe.json": doc("physmat", "acme:phys/hdpe", {
    extends: "core:phys/plastic",
    densityKgM3: 960,
    friction: 0.3,
    restitution: 0.3,
    fail: "dent-tear",
    sounds: { impact: ["acme:sound/thud"] },
    particle: "acme:particle/chips",
    decal: "acme:decal/scuff",
  }),
  "acme/green.json": doc("surfmat", "acme:surf/green", {
    physmat: "acme:phys/hdpe",
    albedo: "tex/green.png",
  }),
  "acme/thud.json": doc("sound", "acme:sound/thud", {
    files: ["audio/thud.ogg"],
    bus: "sfx",
    pitch: [0.9, 1.1],
  }),
  "acme/chips.json": doc("particle", "acme:particle/chips", {
    texture: "tex/green.png",
    count: [2, 5],
    lifeS: [1, 2],
    speedMs: [1, 2],
    sizeM: [0.1, 0.2],
  }),
  "acme/scuff.json": doc("decal", "acme:decal/scuff", {
    albedo: "tex/green.png",
    sizeM: [0.1, 0.2],
  }),
  "acme/shard.json": doc("class", "acme:gib/shard", { sim: "cosmetic", parts: [part("root")] }),
  "acme/bin.json": doc("class", "acme:prop/bin", {
    extends: ["core:prop_physics"],
    lods: [
      { mesh: "mesh/bin.glb", maxDist: 50 },
      { mesh: "mesh/bin.glb", node: "Far", maxDist: 200 },
    ],
    parts: [
      {
        name: "body",
        node: "Body",
        physmat: "acme:phys/hdpe",
        collider: { shape: "hull", hulls: "Body_COL" },
      },
      {
        name: "lid",
        node: "Lid",
        surf: "acme:surf/green",
        collider: { shape: "box", dims: [0.6, 0.05, 0.7] },
      },
    ],
    joints: [
      {
        a: "body",
        b: "lid",
        type: "hinge",
        anchor: [0, 1.05, -0.3],
        axis: [1, 0, 0],
        limits: [0, 4.712389],
        breakForce: 900,
        onBreak: "OnLidOff",
      },
    ],
    variants: { green: { surf: { body: "acme:surf/green" } } },
    components: { "acme:litter": { kg: 2, smell: "foul" } },
    io: { inputs: { Open: null }, outputs: { OnOpen: "iid" }, public: ["Open"] },
    keyvalues: { litres: { type: "int", default: 240, min: 60, max: 1100 } },
    systems: { sail: { areaM2: 0.6, drag: 1.1, attach: "lid" } },
    destructible: { mode: "gibs", health: 5000, gibs: ["acme:gib/shard"] },
    prov: { "/parts/0/mass": { src: "ai", conf: 0.6 } },
  }),
};

const vehicles: Files = {
  "acme/arcade.json": doc("handling", "acme:handling/arcade", {
    tyres: { road: { lat: [10, 1.3, 1, 0.9], long: [12, 1.6, 1, 0.6] } },
    assists: { yawDamp: 1.12 },
  }),
  "acme/turbo.json": doc("class", "acme:vpart/turbo", {
    components: { vpart: { slot: "engine", fits: ["petrol"], mods: { "engine.torque": 1.2 } } },
  }),
  "acme/van.json": doc("class", "acme:vehicle/van", {
    extends: ["core:vehicle_wheeled"],
    parts: [part("chassis"), part("front"), part("rear")],
    joints: ["front", "rear"].map((b) => ({ a: "chassis", b, type: "fixed", anchor: [0, 0, 0] })),
    components: {
      seat: [{ pos: [0, 1, 0], facing: [0, 0, -1], pose: "drive", driver: true, part: "chassis" }],
      vehicle: {
        base: "wheeled",
        handling: "acme:handling/arcade",
        chassis: "chassis",
        wheels: [wheel("front"), wheel("rear")],
        engine: {
          torque: [
            [1000, 90],
            [4000, 150],
          ],
          inertiaKgM2: 0.2,
          idleRpm: 800,
          redlineRpm: 6000,
        },
        interior: [{ name: "bay", min: [-1, 0, 0], max: [1, 2, 3] }],
        slots: { engine: { fits: ["petrol"] } },
        tune: { "gearbox.final": [3, 5] },
      },
    },
  }),
};

const people: Files = {
  "acme/cap.json": wear("cap", "hat", { tints: 1, pattern: true }),
  "acme/ring.json": wear("ring", "accessory"),
  "acme/tartan.json": doc("pattern", "acme:pattern/tartan", {
    albedo: "tex/green.png",
    scaleM: 0.1,
  }),
  "acme/clerk.json": doc("class", "acme:npc/clerk", {
    components: {
      body: {
        base: "mpfb2",
        heightM: 1.7,
        morphs: { masc: 0.5, weight: 0.5, muscle: 0.5, proportions: 0.5 },
        skin: 12,
        face: { preset: "round", morphs: { jawOpen: 0.1, mouthSmileLeft: 0.4 } },
      },
      outfit: {
        items: [
          { wear: "acme:wear/cap", tints: [3], pattern: "acme:pattern/tartan" },
          { wear: "acme:wear/ring" },
          { wear: "acme:wear/ring" },
        ],
      },
    },
  }),
  "acme/barks.json": doc("dialogue-pack", "acme:dialogue/barks", {
    entries: [
      doc("concept", "acme:concept/greet", { desc: "A player comes near." }),
      doc("criterion", "acme:crit/raining", { key: "world.rain", op: "gt", value: 0 }),
      doc("rule", "acme:rule/wet", {
        concept: "acme:concept/greet",
        criteria: ["acme:crit/raining", { key: "memory.met", op: "absent" }],
        response: "acme:resp/wet",
        once: "speaker",
        remember: { met: true, greetings: { inc: 1 } },
      }),
      doc("response", "acme:resp/wet", { lines: ["acme:line/wet"] }),
      doc("line", "acme:line/wet", {
        text: "Wet out.",
        speaker: "*",
        content: { language: "none" },
        audio: { ref: HASH, visemes: null, release: "acme:release/one" },
      }),
      doc("release", "acme:release/one", {
        performer: "r-1",
        scope: ["game"],
        cloning: false,
        minor: false,
      }),
    ],
  }),
};

const code: Files = {
  "acme/litter.json": doc("component", "acme:component/litter", {
    fields: {
      kg: { type: "float", min: 0, max: 50 },
      smell: { type: "enum", values: ["none", "foul"] },
      owner: { type: "entity" },
    },
    io: { inputs: { Empty: null }, outputs: { OnFull: "float" } },
  }),
  "acme/flies.json": doc("component", "acme:component/flies", { cosmetic: true }),
  "acme/stink.json": doc("field", "acme:field/stink", { cellM: 4, min: 0, max: 1 }),
  "acme/spilt.json": doc("event", "acme:event/bin-spilt", { fields: { where: { type: "vec3" } } }),
  "acme/rot.json": doc("system", "acme:system/rot", {
    phase: "systems",
    mode: "deterministic",
    reads: ["transform"],
    writes: ["acme:litter"],
    fieldsRead: ["air_temp"],
    fieldsWritten: ["acme:stink"],
    eventsIn: ["Started"],
    eventsOut: ["acme:BinSpilt"],
    queries: { Bins: { with: ["acme:litter", "transform"] } },
  }),
  "acme/sniff.json": doc("system", "acme:system/sniff", {
    phase: "systems",
    mode: "authoritative",
    after: ["acme:system/rot"],
    fieldsRead: ["acme:stink"],
    eventsIn: ["acme:BinSpilt"],
  }),
  "acme/buzz.json": doc("system", "acme:system/buzz", {
    phase: "post",
    mode: "cosmetic",
    writes: ["acme:flies"],
  }),
};

export const YARD = "acme:overlay/yard";
export const LAMP = "burg:overlay/street#lamp";

const maps: Files = {
  "acme/yard.json": overlay(YARD, [
    place(`${YARD}#bin`, "acme:prop/bin", {
      name: "bin",
      at: { reg: "B1", offset: [1, 0, 0], rot: [0, 0, 0, 1] },
      variant: "green",
      kv: { litres: 120 },
      conns: [{ output: "OnBroken", target: "alarm*", input: "Enable", delay: 0.5, times: 1 }],
      reset: { mode: "ttl", ttlS: 600 },
    }),
    place(`${YARD}#timer`, "core:logic/timer", {
      name: "alarm_timer",
      kv: { interval: 0.1, random: [1, 2], startDisabled: true },
      conns: [{ output: "OnTimer", target: `${YARD}#count`, input: "Add", param: 1 }],
    }),
    place(`${YARD}#count`, "core:logic/counter", { parent: `${YARD}#bin` }),
    place(`${YARD}#van`, "acme:vehicle/van", {
      kv: {
        build: {
          slots: { engine: "acme:vpart/turbo" },
          paint: [1, 0, 0],
          tune: { "gearbox.final": 4 },
        },
      },
    }),
    place(`${YARD}#lamp`, "burg:prop/lamp"),
    {
      op: "weld",
      iid: `${YARD}#glue`,
      a: `${YARD}#bin`,
      b: "@world",
      partA: "lid",
      breakForce: 100,
    },
    { op: "link", iid: `${YARD}#cable`, a: `${YARD}#lamp`, b: LAMP, portB: "mains" },
    { op: "modify", target: LAMP, set: { kv: { tilt: 0.5 } }, unset: ["variant"] },
    { op: "remove", target: "gen#B1.lamp.1" },
    { op: "building", reg: "B1", facade: { "B1-W1": "acme:surf/green" } },
    { op: "terrain", stamp: { bbox: [0, 0, 8, 8], heightDelta: HASH } },
  ]),
  "acme/text.json": doc("strings", "acme:strings/heist", {
    entries: { "open-bin": "Open the bin." },
  }),
  "acme/heist.json": doc("mission", "acme:mission/heist", {
    type: "generated",
    placement: "prefer_shared",
    players: [1, 4],
    params: { site: { type: "reg", pick: { kind: "building" } }, laps: { type: "int" } },
    leases: [
      { target: LAMP, mode: "exclusive" },
      { target: "B1", mode: "shared-read" },
    ],
    layer: [
      place("acme:mission/heist#vault", "acme:prop/bin", {
        name: "vault",
        at: { reg: template("site"), offset: [0, 0, 0] },
        conns: [{ output: "OnOpen", target: LAMP, input: "SetPowered", param: false }],
      }),
    ],
    objectives: [
      {
        id: "open",
        text: "acme:strings/heist/open-bin",
        done: { on: { target: "vault", output: "OnOpen" } },
      },
    ],
    fail: { on: [{ target: "lamp", output: "OnKilled" }], timeoutS: 300 },
    script: { system: "acme:system/sniff", caps: ["field.read"] },
    consequences: [
      place("acme:mission/heist#mess", "acme:gib/shard", { reset: { mode: "session" } }),
    ],
    rewards: { money: 100 },
    state: { fields: { opened: "bool" } },
  }),
};

/** A mission's parameter, as a document writes it. */
export function template(name: string): string {
  return `\${${name}}`;
}

export const SHOWCASE: Files = {
  "world.json": { ...WORLD, base: "burg:world/town" },
  ...burg,
  "acme/mod.json": manifest("acme", {
    depends: { burg: "^1" },
    optional: { extra: "*" },
    touches: [LAMP, "gen#*", "B1", "terrain"],
    settings: { pace: { type: "float", default: 1, min: 0 } },
    wasm: {
      caps: ["entity.read", "entity.write:own", "field.read", "field.write", "event.raise"],
      fuelPerTick: 1000,
      memMB: 1,
    },
  }),
  ...things,
  ...vehicles,
  ...people,
  ...code,
  ...maps,
};
