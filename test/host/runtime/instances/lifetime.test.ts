import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { makeLock } from "../../../../host/packages/lock/make-lock.ts";
import { Engine } from "../../../../kernel/physics/engine/engine.ts";
import { errands, idleMods, loadErrands } from "../../../fixtures/errands.ts";
import { reopen } from "../../../fixtures/saved-harbour.ts";

const { modSet } = loadErrands();
/** With the runner, 41 mods have code: 120 / 41 rounds down to 2, which is the world and one more. */
const crowded = loadErrands(idleMods(40));

const safeIn = (game, { state }) => state.instances.of(game.entity("safe", { state })).logic.value;

test("of two missions that want the safe the second goes private, and each player's inputs follow them", () => {
  const game = errands(modSet).join(1, "Bo").ask("dash").ask("dash", 1);
  expect([game.world.instanceOf(0), game.world.instanceOf(1)]).toEqual([undefined, 2]);
  game.walk(1, 1).stepUntil(() => game.results().length > 0);
  expect(game.results()).toEqual([expect.stringMatching(/^Bo succeeded for 100 /)]);
  expect([game.player(0).position[2], safeIn(game, game.world.shared)]).toEqual([0, 0]);
  expect(game.world.state.sessions.running).toHaveLength(1);
});

test("a mission evacuated at any tick ends in the same tick, with the same result and reward", () => {
  const play = (forward: number, evacuateAt = Infinity) => {
    const game = errands(modSet).join(1, "Bo", [0, 0, 20]).ask("dash").walk(forward);
    const { world } = game;
    for (let tick = 0; world.state.sessions.running.length > 0; tick++) {
      if (tick === evacuateAt) world.queueInput({ kind: "evacuate", session: 1 });
      game.step();
    }
    if (evacuateAt < Infinity) {
      expect([world.instanceOf(0), world.instanceOf(1)]).toEqual([1, undefined]);
      expect(game.here.state.players.all).toHaveLength(1);
      expect(world.state.sessions.leaseholdersOf("yard:overlay/main#safe").size).toBe(0);
      expect([world.state.layers.edits.added, safeIn(game, world.shared)]).toEqual([[], 0]);
    }
    return game
      .stepUntil(() => game.results().length > 0)
      .step(30)
      .results();
  };
  for (const [forward, outcome] of [
    [1, "Ada succeeded for 100"],
    [-1, "Ada failed for 0"],
  ] as const) {
    const undisturbed = play(forward);
    const [, ticks] = new RegExp(`^${outcome} in (\\d+)$`).exec(undisturbed.join());
    const lastTick = Number(ticks) - 2;
    const holds = (tick: number) => void expect(play(forward, tick)).toEqual(undisturbed);
    const settings = { seed: 8, numRuns: 10, examples: [[0], [lastTick]] };
    fc.assert(fc.property(fc.integer({ min: 0, max: lastTick }), holds), settings);
  }
});

test("a player who leaves frees their slot at once, and their vehicle comes back with the rest", () => {
  const game = errands(modSet).join(1, "Bo");
  const cart = game.entity("cart");
  game.seat(1, cart).ask("heist+");
  game.world.queueInput({ kind: "leave", slot: 1 });
  game.join(1, "Cy");
  expect([game.player(1).name, game.world.instanceOf(1)]).toEqual(["Cy", undefined]);
  game.win().step(2);
  expect(game.world.state.players.all.map(({ name }) => name)).toEqual(["Ada", "Cy"]);
  expect([game.entity("cart"), game.results()]).toEqual([
    cart,
    [expect.stringMatching(/^Ada succ/)],
  ]);
});

test("no one can join in the slot of a player who is away", () => {
  const game = errands(modSet).ask("heist").join(0, "Eve");
  expect([game.world.state.players.all, game.player(0).name]).toEqual([[], "Ada"]);
});

test.each([
  ["the last player leaves", { kind: "leave", slot: 0 }, "abandoned"],
  [
    "the runner is suspended there",
    { kind: "suspend-slow-mod", mod: "runner", instance: 1 },
    "interrupted",
  ],
  ["the host closes it", { kind: "close-instance", session: 1 }, "interrupted"],
])("the instance is freed and the vehicle returns when %s", (_, input, outcome) => {
  const game = errands(modSet);
  const cart = game.entity("cart");
  game.seat(0, cart).ask("heist").world.queueInput(input);
  game.step(2).join(0, "Ada").step();
  expect([game.world.instances.size, game.entity("cart")]).toEqual([0, cart]);
  expect(game.results()).toEqual([expect.stringMatching(`^Ada ${outcome} for 0`)]);
  const runner = game.world.mods().find(({ id }) => id === "runner");
  expect(runner.status).toBe("running");
  expect(runner.faults.map(({ kind }) => kind)).toEqual("mod" in input ? ["time"] : []);
});

test("a mission past the lock's maxInstances is refused, until an instance closes", () => {
  expect(makeLock(crowded, 1).maxInstances).toBe(1);
  const game = errands(crowded.modSet).join(1, "Bo").ask("heist").ask("heist", 1);
  expect([game.results(), game.world.instances.size]).toEqual([["no instance is free"], 1]);
  expect(game.win().step(60).ask("heist", 1).world.instanceOf(1)).toBeDefined();
});

test("a save with more instances than its new mods leave room for brings the newest party back", () => {
  const { world } = errands(modSet).join(1, "Bo").ask("heist").ask("heist", 1);
  const opened = reopen(world, crowded.modSet);
  opened.world.step();
  expect(
    opened.said.filter((text) => text.includes("no room for private instance 2")),
  ).toHaveLength(1);
  expect([...opened.world.instances.keys()]).toEqual([1]);
  expect(opened.log).toEqual([expect.stringMatching(/Bo interrupted/)]);
});

test("a closed instance's physics is freed at once, and its memories can be collected", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const game = errands(modSet);
  const memories: WeakRef<object>[] = [];
  const { Instance } = WebAssembly;
  WebAssembly.Instance = new Proxy(Instance, {
    construct(target, args) {
      const instance = new target(...args);
      memories.push(new WeakRef(instance.exports.memory));
      return instance;
    },
  });
  try {
    game.ask("heist");
  } finally {
    WebAssembly.Instance = Instance;
  }
  // It is still held, as a renderer or a test might hold it.
  const { here } = game;
  const free = vi.spyOn(Engine.prototype, "free");
  game.win();
  expect([free.mock.calls.length, here.state.physics.hasScene]).toEqual([1, false]);
  free.mockRestore();
  await setImmediate();
  collect();
  expect(memories.map((memory) => memory.deref())).toEqual([undefined]);
});
