// A plain with a lane for each kind of obstacle. Everything in a lane lies north of z = 0.
import { loadPhysics } from "../../../../kernel/physics/engine/load.ts";
import { loadWatWorld } from "../../../fixtures/wat-world.ts";
import { iid, overlayMod, place, wire } from "../../../fixtures/wired-world.ts";
import { boxClass, seat } from "../../../kernel/players/yard.ts";

await loadPhysics();

/** The x of each. A hatchback waits in those that are for driving. */
export const LANES = { open: 0, wall: 100, ramp: 200, parked: 300, ferry: 400, cart: 500 };
export const WALL_Z = -25;
export const HATCH = "ncl:vehicle/hatch";

const at = (...world: number[]) => ({ at: { world } });
const rampSide = (x: number) => [
  [x, 0, -20],
  [x, 0, -28],
  [x, 1.5, -28],
];

const BASE = {
  kind: "base",
  id: "track:world/track",
  title: "Track",
  spawns: [{ position: [-50, 0, 0] }],
  colliders: [
    { shape: "box", centre: [0, -1, 0], dims: [4000, 2, 4000] },
    { shape: "box", centre: [LANES.wall, 2, WALL_Z], dims: [60, 4, 0.1] },
    { shape: "hull", points: [...rampSide(LANES.ramp - 4), ...rampSide(LANES.ramp + 4)] },
  ],
};

const TRACK = overlayMod(
  "track",
  [
    ...["open", "wall", "ramp", "parked"].map((lane) => place(lane, HATCH, at(LANES[lane], 0, 0))),
    place("victim", HATCH, at(LANES.parked + 0.6, 0, -25)),
    place("ferry", "track:class/ferry", at(LANES.ferry, 0, 0)),
    place("cart", "track:class/cart", at(LANES.cart, 0, 0)),
    place("tram", "track:class/tram", at(LANES.cart + 10, 0, 0)),
    place("barrow", "track:class/barrow", at(LANES.cart + 30, 0, 0)),
    place("door", "track:class/door", at(LANES.cart + 20, 0, -2)),
    place("laps", "counter"),
    place("line", "trigger", {
      ...at(LANES.open, 1, -20),
      kv: { size: [10, 4, 2] },
      conns: [wire("OnPlayerEnter > laps.Add", { param: 1 })],
    }),
  ],
  {
    depends: ["ncl"],
    caps: ["entity.read", "input.read"],
    components: { reins: { fields: {} } },
    systems: {
      steer: {
        mode: "deterministic",
        reads: ["track:reins"],
        queries: { Reined: { with: ["track:reins"] } },
        run: "",
      },
    },
    documents: [BASE],
    classes: {
      ferry: boxClass([6, 0.2, 12], 5000, { motion: "kinematic" }),
      door: boxClass([4, 3, 0.05], 50, { motion: "kinematic" }),
      cart: boxClass([1, 0.5, 2], 200, {
        extends: ["core:prop_physics"],
        components: { "track:reins": {}, seat: [seat({ driver: true }), seat({ driver: true })] },
      }),
      tram: boxClass([1, 0.5, 2], 200, {
        sim: "authoritative",
        components: { "track:reins": {}, seat: [seat({ driver: true })] },
      }),
      barrow: boxClass([1, 0.5, 2], 200, {
        extends: ["core:prop_physics"],
        components: { seat: [seat({ driver: true })] },
      }),
    },
  },
);

const provided = ["vehicle", "road_vehicle", "wreck", "OnWreckStage"];

export const track = loadWatWorld(
  { track: TRACK },
  {
    base: BASE.id,
    mods: ["track", "vehicles"],
    grants: { vehicles: provided.map((name) => `provides:${name}`) },
  },
);

export const placed = ({ state }, slug: string) =>
  state.instances.withId(iid(slug, "track")).entity;
