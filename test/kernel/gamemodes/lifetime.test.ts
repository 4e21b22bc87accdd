import fc from "fast-check";
import { expect, test } from "vitest";
import { ModFault } from "../../../kernel/mod/fault.ts";
import { arena, entryIn, join, STOP, start } from "./arena.ts";

const [ONE, TWO] = ["one", "two"].map((slug) => `host:overlay/main#${slug}`);
const GOAL = entryIn("aa", "goal", "aa:class/crate", 20, {
  conns: [{ output: "OnKilled", target: "post", input: "Kill", delay: 9 }],
});
const ENTRIES = [
  GOAL,
  entryIn("aa", "post", "aa:class/crate", 22, { reset: { mode: "ttl", ttlS: 0.1 } }),
  { op: "weld", iid: "aa:overlay/main#weld", a: ONE, b: TWO },
  { op: "modify", target: ONE, set: { name: "renamed" } },
];

test("a gamemode does nothing until it is started, and gets Started once each time", () => {
  const world = arena(ENTRIES).step(3);
  expect([world.heardBy("aa"), world.entityOf(GOAL.iid)]).toEqual([[], 0]);
  world.step(3, [start()]).step(3, [start()]);
  expect(world.heardBy("aa")).toEqual(["Started", "Started"]);
  expect(world.entityOf(GOAL.iid)).not.toBe(0);
  expect(world.physics.welds.links).toHaveLength(1);
  expect(arena().step(3, [start()]).heardBy("aa")).toEqual(["Started"]);
});

test("starting another stops the first, but asking for what cannot start does not", () => {
  const world = arena(ENTRIES).step(1, [start()]);
  world.step(1, [start("host"), start("nobody")]);
  expect(world.state.game.mod).toBe("aa");
  world.step(1, [start("bb")]);
  expect([world.state.game.mod, world.entityOf(GOAL.iid)]).toEqual(["bb", 0]);
});

test("what it removed comes back, and a time limit counts from each start", () => {
  const world = arena([...ENTRIES, { op: "remove", target: TWO }]).step(20);
  const standing = () => [TWO, "aa:overlay/main#post"].map((iid) => world.entityOf(iid) > 0);
  for (let round = 0; round < 2; round++) {
    world.step(6, [start()]);
    expect(standing()).toEqual([false, true]);
    world.step();
    expect(standing()).toEqual([false, false]);
    world.step(1, [STOP]);
    expect(standing()).toEqual([true, false]);
  }
});

test("only the gamemode may end the game, and a fault takes that back", () => {
  const world = arena().step(1, [start()]);
  world.act((call) => call.game.end(), "host");
  expect(world.faults("host")[0].message).toContain('Set "role" to "gamemode"');
  world.act((call) => {
    call.game.end();
    throw new ModFault("trap", "tripped.");
  });
  expect(world.step().state.game.mod).toBe("aa");
});

/** Each leaves something of another kind. */
const LITTER = [
  (_, named) => named.spawn("aa:class/crate", [-20, 3, 0]),
  (call, named) => call.manage.equip(call.state.players.all[0].entity, named.spawn("aa:class/bat")),
  (call, named) => named.add(call.state.players.all[0].entity, "aa:tag"),
  (call, named) => named.add(call.state.instances.withId(ONE).entity, "aa:tag"),
  (call, named) => named.set(call.state.instances.withId(TWO).entity, "aa:prize.n", 1),
  (_, named) => named.set(1, "aa:score.n", 5),
  (_, named) => named.raise("aa:Ping"),
  (call, named) => call.fields.setBackground(named.field("aa:paint"), 3),
  (call, named) => call.fields.writeTile(named.field("aa:paint"), 1, 1, new Float32Array(256)),
  (call, named) => {
    const source = named.spawn("aa:class/crate", [-30, 3, 0]);
    call.fields.contribute(named.field("host:heat"), { source, xM: 0, zM: 0, amount: 1 });
  },
  (call, named) => call.io.fireInput(named.spawn("aa:class/crate", [-40, 3, 0]), "Kill", "", 60),
  (call) => call.io.fireInput(call.state.instances.withId(GOAL.iid)?.entity ?? 0, "Kill", "", 0),
  (call, named) => {
    const crate = named.spawn("aa:class/crate", [-50, 3, 0]);
    call.io.fireInput(crate, "AddOutput", "OnKilled goal:Kill", 0);
  },
  (call) => {
    call.game.defineTeam({ number: 2, name: "Blue", colour: [0, 0, 1] });
    call.game.assign(call.state.players.all[0].entity, 2);
    call.game.addSpawnPoint({ team: 2, position: [5, 0, 5], yawRad: 0 });
  },
  (call) => {
    call.stage.addWidget(0, { kind: "text", text: "1-0" });
    call.stage.hold({ kind: "marker", position: [0, 0, 0], colour: [1, 1, 1], radiusM: 1 });
    call.stage.play({ kind: "sound", id: "aa:sound/horn", position: [0, 0, 0], gain: 1, pitch: 1 });
  },
];

const ENDINGS = {
  "the host stops it": (world, litter) => {
    world.act(litter);
    world.step(1, [STOP]);
  },
  "it ends itself": (world, litter) => {
    world.act((call, named) => [litter(call, named), call.game.end()]);
    world.step();
  },
  "it is suspended": (world, litter) => {
    world.act(litter);
    world.step(1, [{ kind: "suspend-slow-mod", mod: "aa" }]);
  },
};

/** All but the mods' own rows, which hold their storage and random streams, and the bodies' rest. */
function contentsOf(world) {
  const { mods: _, storage, bodies, components, ...rows } = world.snapshot().portable;
  const { stage, players } = world.state;
  const { liveSpawns, attachments, fieldTiles } = world.mod("aa");
  return JSON.parse(
    JSON.stringify({
      ...rows,
      bodies: bodies.map(({ entity }) => entity),
      components: components.filter(({ component }) => !/transform|dynamics/.test(component)),
      welds: world.physics.welds.links.length,
      dealings: [...players.all[0].dealings.keys()],
      shown: [stage.held(), stage.panelsFor(0), stage.takeOneShots()],
      counts: [liveSpawns, attachments, fieldTiles],
    }),
  );
}

test.each(Object.keys(ENDINGS))("when %s, only its storage is left", (ending) => {
  const littering = fc.array(fc.constantFrom(...LITTER), { minLength: 1, maxLength: 12 });
  const leavesNothing = fc.property(littering, (acts) => {
    const [world, untouched] = [arena(ENTRIES), arena(ENTRIES)].map((one) =>
      one.step(2, [join(0)]),
    );
    world.step(1, [start()]);
    world.act((call) => call.storage.set("best", Uint8Array.of(9)));
    for (const act of acts.slice(1)) world.act(act);
    ENDINGS[ending](world, acts[0]);
    untouched.step(world.state.tick - untouched.state.tick);
    expect(world.faults("aa").filter(({ kind }) => kind !== "time")).toEqual([]);
    expect(contentsOf(world)).toEqual(contentsOf(untouched));
    expect(world.mod("aa").storage.get("best")).toEqual(Uint8Array.of(9));
    expect(world.twin().step(2).hash()).toBe(world.step(2).hash());
  });
  fc.assert(leavesNothing, { seed: 8, numRuns: 8, examples: [[LITTER], [LITTER.toReversed()]] });
});
