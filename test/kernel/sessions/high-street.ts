// A street whose owner lends some things and not others, a stranger's missions, and a runner.
// The documents go through the real loader; the mods' code is plain functions.
import type { World, WorldOptions } from "../../../host/runtime/world.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { endSession } from "../../../kernel/sessions/ending.ts";
import type { Outcome } from "../../../kernel/sessions/session.ts";
import { programOf, type SystemFunction } from "../../fixtures/kernel-world.ts";
import { EVERYDAY_CAPS } from "../../fixtures/mod-sketch.ts";
import { startWorld, type WatMods, watModSet } from "../../fixtures/wat-world.ts";
import { iid, overlayMod, place, wire } from "../../fixtures/wired-world.ts";
import { boxClass, seat } from "../players/yard.ts";

await loadPhysics();

export const at = (...world: number[]) => ({ at: { world } });
export const [VAULT, DOOR, SAFE, SIREN, CLOCK, URN, SIGN] = "vault door safe siren clock urn sign"
  .split(" ")
  .map((slug) => iid(slug, "street"));
export const exclusive = (...targets: string[]) =>
  targets.map((target) => ({ target, mode: "exclusive" }));
export const sharedRead = (target: string) => [{ target, mode: "shared-read" }];

const building = (id: string, x: number, more = {}) => {
  return { id, kind: "landmark", position: [x, 0, -20], ...more };
};

const BASE = {
  kind: "base",
  id: "street:world/street",
  title: "High Street",
  ground: {},
  registry: [building("BANK", 10, { leasable: true }), building("CHURCH", 40)],
};

const STREET = overlayMod(
  "street",
  [
    place("vault", "counter", {
      kv: { max: 3 },
      leasable: true,
      conns: [wire("OnHitMax > siren.Add", { param: 1 })],
    }),
    place("siren", "counter", { kv: { max: 99 } }),
    place("clock", "timer", { kv: { interval: 1 }, leasable: true }),
    place("door", "street:class/crate", { ...at(10, 0, 0), leasable: true }),
    place("knocker", "relay", { parent: DOOR }),
    place("safe", "street:class/crate", at(20, 0, 0)),
    place("urn", "street:class/urn", { ...at(30, 0, 0), leasable: true }),
    place("sign", "street:class/crate", { ...at(40, 3, 0), leasable: true }),
    { op: "weld", slug: "bracket", a: SIGN, b: "@world", breakForce: 2000 },
  ],
  {
    components: { paint: { fields: { coats: { type: "int" } } } },
    classes: {
      crate: boxClass([1, 1, 1], 20, { components: { "street:paint": { coats: 1 } } }),
      urn: boxClass([1, 1, 1], 20, {
        destructible: { health: 10, mode: "none", spawnOnBreak: "street:class/crate" },
      }),
    },
    documents: [BASE],
  },
);

/** `heist:mission/NAME`. It is done when `goal` is triggered. Entries are written as for `place`. */
export function mission(name: string, { layer = [], consequences, ...more } = {}) {
  const id = `heist:mission/${name}`;
  const withIds = (entries) =>
    entries?.map(({ slug, ...entry }) => (slug ? { iid: `${id}#${slug}`, ...entry } : entry));
  const done = { on: { target: "goal", output: "OnTrigger" } };
  return {
    kind: "mission",
    id,
    type: "rails",
    placement: "prefer_shared",
    players: [1, 2],
    layer: withIds([place("goal", "relay"), ...layer]),
    consequences: withIds(consequences),
    objectives: [{ id: "win", text: "heist:strings/en/win", done }],
    ...more,
  };
}

export const SCRIPT_CAPS = [
  ...EVERYDAY_CAPS,
  "entity.write:leased",
  "io.fire:own",
  "io.fire:leased",
  "io.listen",
  "ui.widgets",
];
export const scripted = (caps = SCRIPT_CAPS) => ({
  script: { system: "heist:system/script", caps },
});

export function streetMods(missions: object[], heist = {}): WatMods {
  return {
    street: STREET,
    heist: {
      depends: ["street"],
      caps: SCRIPT_CAPS,
      classes: {
        cart: boxClass([1, 0.4, 1], 80, { components: { seat: [seat()] } }),
        jemmy: boxClass([0.2, 0.2, 0.2], 2, { components: { tool: {} } }),
      },
      systems: {
        other: { run: "" },
        script: {
          run: "",
          eventsIn: ["OnTrigger", "OutValue"],
          writes: ["transform", "street:paint"],
          queries: { Painted: { with: ["street:paint"] } },
        },
      },
      documents: [
        { kind: "strings", id: "heist:strings/en", entries: { win: "Win" } },
        ...missions,
      ],
      ...heist,
    },
    runner: { caps: [...EVERYDAY_CAPS, "session.host"], systems: { run: { run: "" } } },
  } as WatMods;
}

export function streetModSet(mods: WatMods, world = {}) {
  const grants = mods.runner ? { runner: ["session.host"] } : {};
  return watModSet(mods, { base: BASE.id, grants, ...world });
}

export class HighStreet {
  readonly world: World;
  readonly log: { mod: string; text: string }[];
  /** What the stranger's and the runner's systems do in each tick. */
  script?: SystemFunction;
  other?: SystemFunction;
  runner?: SystemFunction;

  /** Ada and Bob have joined, unless it is given a world that is under way. */
  constructor(modSet, { world, ...options }: WorldOptions & { world?: World } = {}) {
    const run = world ? { world, log: [] } : startWorld(modSet, options);
    this.world = run.world;
    this.log = run.log;
    const program = (mod: string, ...names: ("script" | "other" | "runner")[]) => {
      const functions = names.map(
        (name): SystemFunction =>
          (...call) =>
            this[name]?.(...call),
      );
      Object.assign(this.state.mods.find(mod) ?? {}, { program: programOf(functions) });
    };
    program("heist", "other", "script");
    program("runner", "runner");
    if (world) return;
    this.input({ kind: "join", slot: 0, name: "Ada", at: { position: [0, 0, 0] } });
    this.input({ kind: "join", slot: 1, name: "Bob", at: { position: [0, 0, 9] } });
    this.step(2);
  }

  get state() {
    return this.world.state;
  }

  input(input): this {
    this.world.queueInput(input);
    return this;
  }

  step(ticks = 1): this {
    for (let tick = 0; tick < ticks; tick++) this.world.step();
    return this;
  }

  /** Takes a tick, in which the runner does this. */
  asRunner<Result>(act: (...call: Parameters<SystemFunction>) => Result): Result {
    let result: Result;
    this.runner = (...call) => {
      result = act(...call);
    };
    this.step().runner = undefined;
    return result;
  }

  open(name: string, { slots = [0], params = {}, isPrivate = false } = {}) {
    const party = slots.map((slot) => this.player(slot).entity);
    const request = { mission: `heist:mission/${name}`, params, party, isPrivate };
    return this.asRunner((call) => call.sessions.open(request));
  }

  end(outcome: Outcome, slot = 0): this {
    const { entity } = this.session(slot);
    this.asRunner((call) => call.sessions.end(entity, outcome));
    return this;
  }

  /** Does what the runner's copy there would, for a private session that has just been opened. */
  winPrivately(slot = 0): this {
    const { state } = this.step().world.realmOf(slot);
    endSession(state, state.sessions.running[0], "succeeded");
    return this.step();
  }

  player(slot = 0) {
    return this.state.players.inSlot(slot);
  }

  session(slot = 0) {
    return this.state.sessions.running.find(({ ticket }) =>
      ticket.party.some((member) => member.slot === slot),
    );
  }

  /** By instance id, or else by its slug in the layer of that player's session. */
  entity(id: string, slot = 0): number | undefined {
    const ticket = this.session(slot)?.ticket;
    const key = id.includes("#") ? id : `${ticket?.mission}#run${ticket?.number}.${id}`;
    return this.state.instances.withId(key)?.entity;
  }

  fire(id: string, input: string, value = null, slot = 0): this {
    return this.input({ kind: "fire-input", entity: this.entity(id, slot), input, value }).step();
  }

  count(id: string, slot = 0) {
    return this.state.instances.of(this.entity(id, slot))?.logic?.value;
  }

  get(id: string, component: string, slot = 0) {
    return this.world.editor.get(this.entity(id, slot), component);
  }

  /** Takes all that wait for the player. */
  results(slot = 0) {
    const { entity } = this.player(slot);
    return this.asRunner((call) => {
      const taken = [];
      for (
        let one = call.sessions.takeResult(entity);
        one;
        one = call.sessions.takeResult(entity)
      ) {
        taken.push({ outcome: one.outcome, money: one.money });
      }
      return taken;
    });
  }

  said(mod: string): string {
    return this.log.flatMap((line) => (line.mod === mod ? line.text : [])).join("\n");
  }

  faults(mod: string): string[] {
    return this.state.mods.named(mod).standing.faults.map(({ lines }) => lines.join(" "));
  }

  /** Everything that a session could leave behind, in a form that does not depend on entity ids. */
  inventory() {
    const { entities, instances, layers, switchboard, stage, mods, physics, players } = this.state;
    const things = instances.all.map(({ entity, wires, logic, kv }) => {
      const id = instances.labelOf(entity);
      const position = this.world.editor.get(entity, "transform")?.position.map(Math.round);
      const paint = this.world.editor.get(entity, "street:paint");
      const health = this.world.editor.get(entity, "health");
      return [
        id,
        { wires, kv, value: logic?.value, enabled: logic?.enabled, position, paint, health },
      ];
    });
    // Through JSON, which copies it and makes -0 into 0.
    return JSON.parse(
      JSON.stringify({
        things: Object.fromEntries(things),
        entities: entities.count - players.all.length,
        bodies: physics.assemblies.byEntity.size,
        welds: physics.welds.links.length,
        changes: layers.edits.added,
        deliveries: switchboard.queues.flatMap((queue) => queue.all),
        spawns: mods.items.flatMap(({ id, liveSpawns }) => (liveSpawns > 0 ? id : [])),
        shown: [stage.held(), stage.panelsFor(this.player(0)?.entity ?? 0)],
        inUse: players.all.flatMap(({ seat, tool, grip }) => seat ?? tool ?? grip ?? []),
        leases: [VAULT, DOOR, URN, CLOCK, SIGN, "BANK"].filter(
          (key) => this.state.sessions.leaseholdersOf(key).size > 0,
        ),
      }),
    );
  }
}
