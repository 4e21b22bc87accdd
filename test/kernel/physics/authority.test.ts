import { describe, expect, test } from "vitest";
import { CRATE, G, PhysicsWorld } from "../../fixtures/physics-world.ts";

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 2));
const FALLEN_MS = -G / 60;

const THEIRS = {
  crate: { ...CRATE, components: { health: { hp: 100 } } },
  pushable: { ...CRATE, components: { "aa:pushed": {}, health: { hp: 100 } } },
  fragile: { ...CRATE, components: { "aa:harmed": {}, health: { hp: 100 } } },
  kite: { ...CRATE, systems: { sail: { areaM2: 1, drag: 1 } } },
  raft: { ...CRATE, systems: { buoyancy: { pontoons: [[0, 0, 0]], volumeM3: 1 } } },
  log: { ...CRATE, components: { health: { hp: 100 }, combustible: {} } },
};

/** One tick in which `aa` acts on an entity of that class, which floats at a height of 50 m. */
function acting(name: string, act, { manifest = {}, provides = [], prepare = (_) => {} } = {}) {
  let entity = 0;
  const world = new PhysicsWorld({
    aa: {
      provides,
      components: { pushed: { allows: ["force"] }, harmed: { allows: ["damage"] } },
      classes: { crate: CRATE },
      systems: { act: { ...manifest, run: (call, named) => act(call.physics, entity, named) } },
    },
    bb: { classes: THEIRS },
  });
  entity = world.put(name, [0, 50, 0]);
  prepare(world);
  world.step();
  const [fault] = world.faults("aa");
  return {
    world,
    entity,
    fault,
    ...world.dynamics(entity),
    hp: world.editor.get(entity, "health")?.hp,
  };
}

test("breaking a part off takes ownership or the allowance for joints, not that for force", () => {
  const breakOff = (physics, entity) => physics.breakOff(entity, 1);
  expect(acting("aa:crate", breakOff).fault).toBeUndefined();
  expect(acting("bb:pushable", breakOff).fault.message).toContain('allows "joint"');
  expect(acting("bb:kite", breakOff).fault.kind).toBe("denied");
});

test("putting a thing to rest takes the authority to push it", () => {
  const rest = (physics, entity) => physics.rest(entity);
  expect(acting("bb:pushable", rest).velocity).toEqual([0, 0, 0]);
  expect(acting("bb:crate", rest).fault.kind).toBe("denied");
});

const push = (physics, entity) => physics.push(entity, [20, 0, 0]);
const harm = (physics, entity) => physics.damage(entity, 0, 30);

describe("impulses", () => {
  test("change velocity by impulse over mass, once", () => {
    const once = (physics, entity, { tick }) => tick === 0 && push(physics, entity);
    const { world, entity, velocity } = acting("aa:crate", once);
    expect(velocity).toEqual(near([2, FALLEN_MS, 0]));
    expect(world.step(10).dynamics(entity).velocity[0]).toBeCloseTo(2);
  });

  test("off centre or as a twist, spin a cube by the moment over m a squared / 6", () => {
    const offCentre = acting("aa:crate", (physics, entity) =>
      physics.pushAt(entity, 0, [10, 0, 0], [0, 50, 0.5]),
    );
    const twisted = acting("aa:crate", (physics, entity) => physics.twist(entity, 0, [0, 5, 0]));
    expect([offCentre.velocity[0], twisted.velocity[0]]).toEqual(near([1, 0]));
    for (const { angularVelocity } of [offCentre, twisted])
      expect(angularVelocity[1]).toBeCloseTo(3, 1);
  });

  test("reach an entity spawned by the same call", () => {
    let spawned = 0;
    const { world } = acting("aa:crate", (physics, _, named) => {
      spawned = named.spawn("aa:class/crate", [9, 9, 0]);
      push(physics, spawned);
    });
    expect(world.dynamics(spawned).velocity[0]).toBeCloseTo(2);
  });

  test("and damage are dropped with a call that faults", () => {
    const { fault, velocity, hp } = acting("bb:fragile", (physics, entity) => {
      harm(physics, entity);
      physics.push(entity, [Number.NaN, 0, 0]);
    });
    expect([fault.kind, velocity[0], hp]).toEqual(["invalid", 0, 100]);
  });

  test("on what has gone, or on a part that is not there, do nothing", () => {
    const { fault, velocity } = acting("aa:crate", (physics, entity) =>
      physics.twist(entity, 7, [1, 1, 1]),
    );
    expect([fault, velocity[0]]).toEqual([undefined, 0]);
    let gone = 0;
    const prepare = (world) => {
      gone = world.put("bb:crate", [9, 9, 9]);
      world.state.entities.destroy([gone]);
    };
    expect(acting("aa:crate", (physics) => push(physics, gone), { prepare }).fault).toBeUndefined();
  });
});

describe("authority", () => {
  test("a stranger's thing may be neither pushed nor damaged, and the denial says why", () => {
    const pushed = acting("bb:crate", push);
    expect(pushed.fault).toMatchObject({
      kind: "denied",
      message: expect.stringContaining("may not push entity 2, which belongs to bb"),
    });
    expect(pushed.velocity[0]).toBe(0);
    expect(acting("bb:crate", harm)).toMatchObject({ fault: { kind: "denied" }, hp: 100 });
  });

  test("a class opts in to exactly what the component allows", () => {
    expect(acting("bb:pushable", push).velocity[0]).toBeCloseTo(2);
    expect(acting("bb:fragile", harm).hp).toBe(70);
    expect([
      acting("bb:pushable", harm).fault?.kind,
      acting("bb:fragile", push).fault?.kind,
    ]).toEqual(["denied", "denied"]);
  });

  test("a sail opts in to the wind's provider, and what burns to the provider of fire", () => {
    expect(acting("bb:kite", push, { provides: ["sail"] }).velocity[0]).toBeCloseTo(2);
    expect(acting("bb:log", harm, { provides: ["combustible"] }).hp).toBe(70);
    expect(acting("bb:kite", push).fault?.kind).toBe("denied");
    expect(acting("bb:crate", harm, { provides: ["combustible"] }).fault?.kind).toBe("denied");
  });

  test("what floats opts in to the provider of buoyancy, and not to that of the tide", () => {
    expect(acting("bb:raft", push, { provides: ["buoyancy"] }).velocity[0]).toBeCloseTo(2);
    expect(acting("bb:raft", push, { provides: ["tide"] }).fault?.kind).toBe("denied");
  });

  test("a player's handle allows a push, and makes that player the instigator", () => {
    const prepare = (world) => Object.assign(world.physics, { handles: () => 1 });
    const { world, entity, velocity } = acting("bb:crate", push, { prepare });
    expect([velocity[0], world.physics.instigatorOf(entity)]).toEqual([2, 1]);
  });

  test("a post system may cast rays, but not push", () => {
    const manifest = { phase: "post" };
    let distanceM = 0;
    acting("aa:crate", (physics) => ({ distanceM } = physics.ray([9, 3, 0], [0, -1, 0], 9)), {
      manifest,
    });
    expect(distanceM).toBe(3);
    expect(acting("aa:crate", push, { manifest }).fault?.kind).toBe("denied");
  });

  test("not even its owner writes a body's dynamics", () => {
    const write = (_, entity, named) => named.set(entity, "dynamics.velocity", [9, 0, 0]);
    expect(
      acting("aa:crate", write, { manifest: { writes: ["dynamics"] } }).fault?.message,
    ).toContain("Only the physics");
  });
});

describe("a mod's rays", () => {
  const cast = (ray) => {
    let hit: unknown;
    const { entity, fault } = acting("bb:crate", (physics, crate) => (hit = ray(physics, crate)));
    return { hit, entity, fault };
  };

  test("give the entity, the normal and the distance, whatever the direction's length", () => {
    const { hit, entity } = cast((physics) => physics.ray([5, 50, 0], [-7, 0, 0], 9));
    expect(hit).toMatchObject({ entity, part: 0, distanceM: 4.5, normal: near([1, 0, 0]) });
  });

  test("pass through what they ignore, and what they start inside", () => {
    expect(
      cast((physics, crate) => physics.ray([0, 60, 0], [0, -1, 0], 99, crate)).hit,
    ).toMatchObject({ entity: 0, distanceM: 60 });
    expect(cast((physics) => physics.ray([0, 50, 0], [0, -1, 0], 99)).hit).toMatchObject({
      entity: 0,
      distanceM: 50,
    });
  });

  test("stop at once if they start in the ground", () => {
    expect(cast((physics) => physics.ray([0, -1, 0], [0, -1, 0], 9)).hit).toMatchObject({
      distanceM: 0,
      normal: near([0, 1, 0]),
    });
  });

  test("find nothing without a direction, and fault on NaN", () => {
    expect(cast((physics) => physics.ray([0, 1, 0], [0, 0, 0], 9))).toMatchObject({
      hit: undefined,
      fault: undefined,
    });
    expect(cast((physics) => physics.ray([0, Number.NaN, 0], [0, 1, 0], 9)).fault?.kind).toBe(
      "invalid",
    );
    expect(cast((physics) => physics.overlaps([0, 0, 0], -1)).fault?.kind).toBe("invalid");
  });
});
