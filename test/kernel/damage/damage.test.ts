import { describe, expect, test } from "vitest";
import { RULES_PRESETS } from "../../../kernel/formats/rules.ts";
import {
  CRATE,
  G,
  overlay,
  PhysicsWorld,
  part,
  placement,
  withClasses,
} from "../../fixtures/physics-world.ts";

const gib = { sim: "cosmetic", parts: [part("root", { dims: [0.2, 0.2, 0.2], mass: 1000 })] };
const breakable = (health: number, more = {}) => ({
  ...CRATE,
  io: { outputs: { OnBroken: null }, inputs: { FireUser1: null } },
  destructible: { mode: "gibs", health, ...more },
});
const rulesWith = (changes) => ({ rules: { ...RULES_PRESETS.rules12, ...changes } });
const hp = (world, entity) => world.editor.get(entity, "health")?.hp;
const strike = (world, entity, joules, index = 0) =>
  world.state.damage.deal({ entity, part: index, joules, instigator: 0 });

/** With a mod that keeps every event of one kind. */
function hearing(event: string, classes, definition = {}) {
  const heard = [];
  const run = (call, named) => {
    const stamps = call.events.received(call.state.vocabulary.events.named(event));
    heard.push(
      ...named.received(event).map((one, n) => ({ ...one, instigator: stamps[n].instigator })),
    );
  };
  const world = new PhysicsWorld(
    { aa: { classes }, ear: { systems: { hear: { eventsIn: [event], run } } } },
    definition,
  );
  return { world, heard };
}

describe("impacts", () => {
  test("a fall is reported with m g h, of which the thing takes half", () => {
    const { world, heard } = hearing("Contact", { box: breakable(1000) });
    const box = world.put("aa:box", [0, 5.5, 0]);
    world.step(200);
    const total = heard.reduce((sum, { energyJ }) => sum + energyJ, 0);
    expect(heard[0]).toMatchObject({
      sender: "aa",
      entity: box,
      other: 0,
      normal: [0, 1, 0].map((lane) => expect.closeTo(lane)),
    });
    expect(heard[0].speedMs).toBeCloseTo(Math.sqrt(2 * G * 5), 0);
    expect(total / (10 * G * 5)).toBeCloseTo(1, 1);
    expect((1000 - hp(world, box)) / (5 * G * 5)).toBeCloseTo(1, 1);
  });

  test("one mod's crowd of soft landings fills its own reports, and hides nobody else's", () => {
    const heard = [];
    const run = (_, named) => heard.push(...named.received("Contact"));
    const world = new PhysicsWorld({
      aa: { classes: { box: CRATE } },
      bb: { classes: { box: CRATE } },
      ear: { systems: { hear: { eventsIn: ["Contact"], run } } },
    });
    // A fall of 0.2 m ends at 2 m/s.
    for (let n = 0; n < 200; n++) world.put(n % 100 === 99 ? "bb:box" : "aa:box", [2 * n, 0.7, 0]);
    world.step(30);
    const countFrom = (mod) => heard.filter(({ sender }) => sender === mod).length;
    expect(["aa", "bb"].map(countFrom)).toEqual([64, 2]);
  });

  test("each of a hundred things that land at once takes its damage", () => {
    const world = withClasses({ vase: { ...CRATE, destructible: { mode: "none", health: 500 } } });
    const vases = Array.from({ length: 100 }, (_, n) => world.put("aa:vase", [2 * n, 2.5, 0]));
    world.step(50);
    for (const vase of vases) {
      expect(world.editor.get(vase, "health").hp / (500 - (10 * G * 2) / 2)).toBeCloseTo(1, 1);
    }
  });

  test("resting under a load, or a small drop, does no damage", () => {
    const world = withClasses({
      box: breakable(1),
      weight: { parts: [part("root", { mass: 200 })] },
    });
    const [loaded, dropped] = [world.put("aa:box", [0, 0.5, 0]), world.put("aa:box", [5, 0.8, 0])];
    world.put("aa:weight", [0, 1.5, 0]);
    world.step(120);
    expect([hp(world, loaded), hp(world, dropped)]).toEqual([1, 1]);
  });

  test("play the material's sound where they happen, louder when faster", () => {
    const world = withClasses({ can: { parts: [part("root", { physmat: "core:phys/tin" })] } });
    world.put("aa:can", [0, 1, 0]);
    world.put("aa:can", [9, 5, 0]);
    const [soft, loud, ...others] = world.step(200).state.stage.takeOneShots();
    expect([soft, loud]).toMatchObject(
      [0, 9].map((x) => ({
        id: "core:sound/clang",
        position: [x, 0, 0].map((lane) => expect.closeTo(lane, 0)),
      })),
    );
    expect(soft.gain).toBeLessThan(loud.gain / 2);
    expect(others).toEqual([]);
  });

  test("blame passes from a thrown thing to what it hits, and wears off", () => {
    const { world, heard } = hearing("Damaged", { crate: CRATE, box: breakable(1e6) });
    const [thrown, middle, last] = [
      world.put("aa:crate", [0, 0.5, 0]),
      world.put("aa:crate", [3, 0.5, 0]),
      world.put("aa:box", [6, 0.5, 0]),
    ];
    world.physics.shove(thrown, [300, 0, 0], 1);
    world.step(60);
    expect(heard[0]).toMatchObject({ entity: last, instigator: 1 });
    expect(world.physics.instigatorOf(middle)).toBe(1);
    expect(world.step(300).physics.instigatorOf(middle)).toBe(0);
  });
});

describe("breaking", () => {
  test("at no health OnBroken fires once, gibs replace the thing, and spawnOnBreak appears", () => {
    const rows = [];
    const box = breakable(100, {
      gibs: ["aa:class/gib", "aa:class/gib"],
      spawnOnBreak: "aa:class/crate",
    });
    const conns = [{ output: "OnBroken", target: "aa#ear", input: "FireUser1" }];
    const entries = [
      placement("aa#box", "box", [3, 0.5, 4], { conns }),
      placement("aa#ear", "box", [20, 0.5, 0]),
    ];
    const world = withClasses({ box, gib, crate: CRATE }, overlay(...entries), {
      listener: { onDelivery: (row) => rows.push(row) },
    });
    const entity = world.entityOf("aa#box");
    strike(world, entity, 99);
    expect(hp(world.step(), entity)).toBe(1);
    strike(world, entity, 1);
    strike(world, entity, 1);
    world.step(3);
    expect(rows).toMatchObject([{ source: "aa#box", output: "OnBroken" }]);
    expect(world.state.entities.groupOf(entity)).toBeUndefined();
    expect(world.physics.debris.pieces.size).toBe(2);
    expect(world.position(world.state.entities.nextId - 1)).toEqual(
      [3, 0.5, 4].map((lane) => expect.closeTo(lane, 1)),
    );
    expect(world.mod("aa").liveSpawns).toBe(1);
  });

  test("with the mode none, it stays", () => {
    const world = withClasses({
      box: breakable(1, { mode: "none", spawnOnBreak: "aa:class/crate" }),
      crate: CRATE,
    });
    const box = world.put("aa:box", [0, 0.5, 0]);
    for (let tick = 0; tick < 3; tick++) strike(world.step(), box, 5);
    expect([hp(world.step(), box), world.mod("aa").liveSpawns]).toEqual([0, 1]);
  });

  test("gibs land on the world's things, never move them, and then go", () => {
    const run = (gibs) => {
      const table = { parts: [part("root", { dims: [30, 1, 30], mass: 1 })] };
      const world = withClasses({ box: breakable(1, { gibs }), gib, table });
      world.put("aa:table", [0, 0.5, 0]);
      strike(world, world.put("aa:box", [0, 4, 0]), 1);
      return world.step(200);
    };
    const world = run(new Array(8).fill("aa:class/gib"));
    const heights = [];
    world.physics.takeMoved((id, _, lanes) => id < 0 && heights.push(lanes[1]));
    expect(heights).toEqual(new Array(8).fill(expect.closeTo(1.1, 1)));
    expect(world.hash()).toBe(run([]).hash());
    expect(world.step(300).physics.debris.pieces.size).toBe(0);
  });

  test("debris is bounded, and so are the breaks of a tick", () => {
    const world = withClasses({
      box: breakable(1, { gibs: new Array(64).fill("aa:class/gib") }),
      gib,
    });
    for (let n = 0; n < 20; n++) strike(world, world.put("aa:box", [3 * n, 0.5, 0]), 1);
    expect(world.step().physics.assemblies.byEntity.size).toBe(4);
    expect(world.step().physics.assemblies.byEntity.size).toBe(0);
    expect(world.physics.debris.pieces.size).toBe(128);
  });

  test("a thing that spawns itself on breaking does so eight times", () => {
    const world = withClasses({ box: breakable(1, { spawnOnBreak: "aa:class/box" }) });
    const first = world.put("aa:box", [0, 0.5, 0]);
    for (let tick = 0; tick < 20; tick++) strike(world.step(), world.state.entities.nextId - 1, 1);
    expect(world.state.entities.nextId - 1 - first).toBe(8);
    expect(world.notices).toEqual([expect.stringContaining("8 breaks in a row")]);
  });

  test.each(["dynamic", "static"])(
    "a part of a %s class comes off at no health, and the pool takes the damage too",
    (motion) => {
      const parts = [
        part("post"),
        part("sign", { offset: [2, 0.4, 0], dims: [1, 0.2, 1], mass: 1, health: 50 }),
      ];
      const joints = [{ a: "post", b: "sign", type: "fixed", anchor: [0.5, 0, 0] }];
      const world = withClasses({ post: { ...breakable(500), motion, parts, joints } });
      const post = world.put("aa:post", [0, 0.5, 0]);
      strike(world.step(), post, 49, 1);
      expect(world.step(60).part(post, 1).centre[1]).toBeCloseTo(0.9, 1);
      strike(world, post, 1, 1);
      expect(hp(world, post)).toBe(450);
      expect(world.step(90).part(post, 1).centre[1]).toBeCloseTo(0.1, 1);
      expect(world.dynamics(post).massKg).toBe(10);
    },
  );
});

describe("the world's rules", () => {
  /** The health that a player loses to a mod's blow, and then to a thrown crate. */
  function lossesOf(pvp: string, optedIn: (entity: number) => boolean = () => false) {
    const run = (call, { tick }) => tick === 5 && call.physics.damage(player.entity, 0, 100);
    const world = new PhysicsWorld(
      { aa: { classes: { crate: CRATE }, systems: { hurt: { run } } } },
      rulesWith({ pvp }),
    );
    world.state.damage.hasOptedIn = optedIn;
    const [player] = world.step(1, [{ kind: "join", slot: 0, name: "A" }]).state.players.all;
    const full = player.healthJ;
    const afterBlow = world.step(10) && player.healthJ;
    world.physics.shove(world.put("aa:crate", [-2, 1, 0]), [120, 0, 0], 1);
    world.step(20);
    expect(world.faults("aa")).toEqual([]);
    return [full - afterBlow, Math.sign(afterBlow - player.healthJ)];
  }

  test("pvp decides whether a mod, or a thrown thing, hurts a player", () => {
    expect(lossesOf("on")).toEqual([100, 1]);
    expect(lossesOf("off", () => true)).toEqual([0, 0]);
  });

  test("opt_in needs the consent of the one hurt, and of the thrower", () => {
    expect(lossesOf("opt_in")).toEqual([0, 0]);
    expect(lossesOf("opt_in", (entity) => entity !== 1)).toEqual([100, 0]);
    expect(lossesOf("opt_in", () => true)).toEqual([100, 1]);
  });

  test.each([
    ["none", 100],
    ["down", 0],
    ["lethal", undefined],
  ])("with pedHarm %s, a character under a falling crate is left with %s", (pedHarm, left) => {
    const person = { ...breakable(100), components: { body: {} } };
    const world = withClasses({ person, crate: CRATE }, rulesWith({ pedHarm }));
    const entity = world.put("aa:person", [0, 0.5, 0]);
    world.put("aa:crate", [0, 9, 0]);
    expect(hp(world.step(120), entity)).toBe(left);
  });
});
