// A square of land 200 m across, with water round it and a lane for each kind of obstacle.
import { World } from "../../../host/runtime/world.ts";
import { RULES_PRESETS } from "../../../kernel/formats/rules.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { ScriptedPlayer } from "../../../sdk/testing/scripted-player.ts";
import { startWorld, type WatMod, type WatMods, watModSet } from "../../fixtures/wat-world.ts";

await loadPhysics();

/** The x of each obstacle. All begin at z = -3, so a player at z = 0 walks north into them. */
export const LANES = { kerb: 10, ledge: 20, stairs: 30, ramp: 40, cliff: 50, wall: 60, roof: 70 };

const block = (x: number, heightM: number, nearZ = -3) => ({
  shape: "box",
  centre: [x, heightM / 2, nearZ - 10],
  dims: [6, heightM, 20],
});

const slope = (x: number, degrees: number) => {
  const top = 10 * Math.tan((degrees * Math.PI) / 180);
  const side = (at: number) => [
    [at, 0, -3],
    [at, 0, -13],
    [at, top, -13],
  ];
  return { shape: "hull", points: [...side(x - 3), ...side(x + 3)] };
};

const BASE = {
  kind: "base",
  id: "yard:world/yard",
  title: "Yard",
  respawnBelowM: -3,
  spawns: [{ position: [0, 0, 0] }],
  colliders: [
    { shape: "box", centre: [0, -1, 0], dims: [200, 2, 200] },
    block(LANES.kerb, 0.15),
    block(LANES.ledge, 0.8),
    ...Array.from({ length: 10 }, (_, n) => block(LANES.stairs, 0.18 * (n + 1), -3 - 0.28 * n)),
    slope(LANES.ramp, 40),
    slope(LANES.cliff, 55),
    block(LANES.wall, 4),
    { shape: "box", centre: [LANES.roof, 2.3, 0], dims: [6, 0.2, 6] },
  ],
};

export function boxClass(dims: number[], mass: number, more = {}) {
  const collider = { shape: "box", dims, offset: [0, dims[1] / 2, 0] };
  const part = { name: "root", node: "Root", physmat: "core:phys/plastic", mass, collider };
  return { parts: [part], ...more };
}

export const seat = (more = {}) => ({ pos: [0, 0.5, 0], facing: [0, 0, -1], pose: "sit", ...more });

export const PROPS = {
  bin: boxClass([0.58, 1.07, 0.74], 15),
  can: boxClass([0.15, 0.15, 0.15], 0.5),
  skip: boxClass([2, 1.5, 2], 1500),
  raft: boxClass([4, 0.2, 4], 500, { motion: "kinematic" }),
  hall: boxClass([20, 20, 20], 1000, { motion: "static" }),
  screen: boxClass([4, 3, 0.1], 100, { motion: "static" }),
  cart: boxClass([1, 0.5, 1], 100, {
    motion: "kinematic",
    components: { seat: [seat({ driver: true })] },
  }),
  wand: boxClass([0.1, 0.1, 0.4], 1, { components: { tool: {} } }),
};

/** Loads the mods once. Each call of the result starts a new world. Mod `aa` has `PROPS`. */
export function yard(aa: WatMod = {}, others: WatMods = {}, pvp = "off") {
  const modSet = watModSet(
    { yard: { documents: [BASE] }, aa: { ...aa, classes: { ...PROPS, ...aa.classes } }, ...others },
    { base: BASE.id, components: { rules: { ...RULES_PRESETS.rules12, pvp } } },
  );
  return () => {
    const trace = [];
    const run = startWorld(modSet, { onDelivery: (row) => trace.push(row) });
    const { world } = run;
    const { state } = world;
    return Object.assign(run, {
      state,
      trace,
      join(position?: number[], name = "Ada") {
        const slot = state.players.all.length;
        world.queueInput({ kind: "join", slot, name, at: position && { position } });
        run.step();
        return new ScriptedPlayer(world, run, "aa", state.players.inSlot(slot));
      },
      /** A class of `aa`, unless it has a colon. */
      put(name: string, position: number[]) {
        const id = name.includes(":") ? name : `aa:class/${name}`;
        return run.place(id, { transform: { position } });
      },
      moveTo: (entity: number, position: number[]) =>
        world.editor.set(entity, "transform", { position }),
      pose: (entity: number) => world.editor.get(entity, "transform"),
      /** Looks at it, and presses `use`. */
      use(player: ScriptedPlayer, entity: number) {
        run.step();
        player.lookAt(entity);
        player.press("use");
        run.step();
      },
      copy: () => World.restore(modSet, structuredClone(world.snapshot()), { clock: false }),
    });
  };
}

export function distance(a: number[], b: number[]) {
  return Math.hypot(...a.map((value, axis) => value - b[axis]));
}
