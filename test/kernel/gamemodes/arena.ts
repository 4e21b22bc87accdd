// A flat world with two gamemodes, `aa` and `bb`, and a mod that is always on, `host`.
import { RULES_PRESETS } from "../../../kernel/formats/rules.ts";
import type { SystemFunction } from "../../fixtures/kernel-world.ts";
import { EVERYDAY_CAPS } from "../../fixtures/mod-sketch.ts";
import { CRATE, PhysicsWorld, part } from "../../fixtures/physics-world.ts";

export const start = (mod = "aa") => ({ kind: "start-gamemode", mod });
export const STOP = { kind: "stop-gamemode" };
export const join = (slot: number) => ({ kind: "join", slot, name: `P${slot}` });

const NEWS = "Started JoinedGame LeftGame PlayerJoined PlayerLeft PlayerDown PlayerFell".split(" ");
const CAPS = [...EVERYDAY_CAPS, "player.manage", "io.fire:own", "io.listen"];
const COUNT = { fields: { n: { type: "int" } } };
const FIELD = { cellM: 1, min: 0, max: 99, contributions: { max: 5, rangeM: 64 } };
const PORTS = {
  io: { inputs: { Kill: "void", AddOutput: "string" }, outputs: { OnKilled: "void" } },
};

export function entryIn(mod: string, slug: string, classId: string, x: number, more = {}) {
  const iid = `${mod}:overlay/main#${slug}`;
  return { op: "place", iid, class: classId, name: slug, at: { world: [x, 0.5, 30] }, ...more };
}

const HOSTS_OWN = ["one", "two"].map((slug, index) =>
  entryIn("host", slug, "host:class/crate", 10 + 2 * index),
);

/** `act` gives a mod something to do in the next tick. `entries` are those of `aa`'s overlay. */
export function arena(entries: object[] = []) {
  const acts = new Map<string, SystemFunction>();
  const heard: string[] = [];
  const main = (id: string) => ({
    writes: ["transform", "powered", "aa:score", "aa:tag", "aa:prize"],
    fieldsWritten: ["aa:paint", "host:heat"],
    eventsIn: NEWS,
    eventsOut: ["aa:Ping"],
    run(call, named) {
      for (const event of NEWS) {
        for (const { sender: _, ...values } of named.received(event))
          heard.push([id, event, ...Object.values(values)].join(" "));
      }
      acts.get(id)?.(call, named);
    },
  });
  const mods = {
    aa: {
      isGamemode: true,
      caps: CAPS,
      components: { score: { ...COUNT, world: true }, tag: COUNT, prize: COUNT },
      events: { ping: {} },
      fields: { paint: FIELD },
      classes: {
        crate: { ...CRATE, ...PORTS },
        bat: { parts: [part("root", { dims: [0.1, 0.1, 0.4] })], components: { tool: {} } },
      },
      systems: { main: main("aa") },
    },
    bb: { isGamemode: true, caps: CAPS, systems: { main: main("bb") } },
    host: {
      caps: CAPS,
      fields: { heat: FIELD },
      classes: { crate: { ...CRATE, ...PORTS, components: { "aa:prize": { n: 7 } } } },
      systems: { main: main("host"), rare: { every: 1000, eventsIn: ["aa:Ping"] } },
    },
  };
  const overlays = [
    { id: "host:overlay/main", entries: HOSTS_OWN },
    { id: "aa:overlay/main", entries },
  ];
  const rules = { ...RULES_PRESETS.rules12, pvp: "on" };
  const world = new PhysicsWorld(mods, { overlays, rules });
  return Object.assign(world, {
    player: (slot = 0) => world.state.players.inSlot(slot),
    /** What a mod has heard since this was last called. */
    heardBy: (id: string) =>
      heard.splice(0).flatMap((line) => (line.startsWith(id) ? line.slice(id.length + 1) : [])),
    act(run: SystemFunction, id = "aa") {
      acts.set(id, run);
      world.step();
      acts.clear();
    },
  });
}
