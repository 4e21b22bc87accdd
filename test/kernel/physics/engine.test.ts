// The adapter's short cuts, against Rapier's public API.
import { expect, test } from "vitest";
import { BODY_LANES, Engine } from "../../../kernel/physics/engine/engine.ts";
import { slotOf } from "../../../kernel/physics/engine/handles.ts";
import { loadPhysics, rapier } from "../../../kernel/physics/engine/load.ts";
import { measure } from "../../../kernel/physics/engine/measure.ts";
import { Probe } from "../../../kernel/physics/engine/probe.ts";

await loadPhysics();
const R = rapier();

const AT_ORIGIN = { position: [0, 0, 0], rotation: [0, 0, 0, 1] } as const;
const BOX = { kind: "box", dims: [1, 0.5, 2] } as const;
const material = { friction: 0.4, restitution: 0.2 };
const vector = ([x, y, z]) => ({ x, y, z });
const lanesOf = ({ x, y, z }) => [x, y, z];

/** The same tumbling pile, made and stepped each way. */
function bothWays() {
  const engine = new Engine();
  const world = new R.World({ x: 0, y: -9.81, z: 0 });
  const coat = (description) => description.setFriction(0.4).setRestitution(0.2);
  engine.addCollider({ shape: { kind: "ground" }, pose: AT_ORIGIN, material });
  world.createCollider(coat(new R.ColliderDesc(new R.HalfSpace({ x: 0, y: 1, z: 0 }))));
  const mass = measure(BOX);
  const [x, y, z, w] = mass.inertiaFrame;
  const pairs = Array.from({ length: 8 }, (_, n) => {
    const handle = engine.addBody("dynamic", [n / 5, 1 + n, 0, 0, 0, 0, 1, 0, 0, 1, n, 0, 0]);
    engine.addCollider({ shape: BOX, pose: AT_ORIGIN, material, mass }, "dynamic", handle);
    const description = R.RigidBodyDesc.dynamic()
      .setTranslation(n / 5, 1 + n, 0)
      .setLinvel(0, 0, 1);
    const body = world.createRigidBody(
      description.setAngvel(vector([n, 0, 0])).setAngularDamping(0.3),
    );
    const cuboid = coat(R.ColliderDesc.cuboid(0.5, 0.25, 1));
    world.createCollider(
      cuboid.setMassProperties(mass.massKg, vector(mass.centre), vector(mass.inertia), {
        x,
        y,
        z,
        w,
      }),
      body,
    );
    return { handle, body };
  });
  for (let tick = 0; tick < 90; tick++) {
    if (tick === 40) {
      const [{ handle, body }] = pairs.splice(1, 1);
      engine.removeBody(handle);
      world.removeRigidBody(body);
    }
    engine.step();
    world.step();
  }
  return { engine, world, pairs };
}

test("stepping the pipeline moves bodies exactly as World.step does", () => {
  const { engine, pairs } = bothWays();
  const lanes = new Float32Array(BODY_LANES);
  for (const { handle, body } of pairs) {
    engine.read(handle, lanes);
    const { x, y, z, w } = body.rotation();
    expect([...lanes]).toEqual([
      ...lanesOf(body.translation()),
      x,
      y,
      z,
      w,
      ...lanesOf(body.linvel()),
      ...lanesOf(body.angvel()),
    ]);
  }
});

test("raw rays, sweeps and overlaps find what the public ones do", () => {
  const { engine, world } = bothWays();
  const probe = new Probe(engine);
  const found = new Set();
  for (let n = 0; n < 60; n++) {
    const origin = [(n % 6) - 2, 6, Math.floor(n / 6) / 2 - 1] as const;
    const down = [0, -1, 0] as const;
    const ray = world.castRayAndGetNormal(new R.Ray(vector(origin), vector(down)), 9, true);
    expect(probe.ray(origin, down, 9)).toMatchObject({
      collider: ray.collider.handle,
      distanceM: ray.timeOfImpact,
      normal: lanesOf(ray.normal),
    });
    const upright = { x: 0, y: 0, z: 0, w: 1 };
    const sweep = world.castShape(
      vector(origin),
      upright,
      vector(down),
      new R.Ball(0.3),
      0,
      9,
      false,
    );
    const ball = { kind: "sphere", radiusM: 0.3 } as const;
    expect(probe.sweep(ball, { ...AT_ORIGIN, position: origin }, down, 9)).toMatchObject({
      distanceM: sweep.time_of_impact,
      point: lanesOf(sweep.witness1),
      normal: lanesOf(sweep.normal1),
    });
    const position = [origin[0], 0.5, origin[2]] as const;
    const [ours, theirs] = [[], []];
    probe.overlaps(ball, { ...AT_ORIGIN, position }, (collider) => ours.push(collider) > 0);
    world.intersectionsWithShape(
      vector(position),
      upright,
      new R.Ball(0.3),
      ({ handle }) => theirs.push(handle) > 0,
    );
    expect(ours).toEqual(theirs);
    found.add(ray.collider.handle);
  }
  expect(found.size).toBeGreaterThan(3);
});

test("a slot is used again under a new handle", () => {
  const engine = new Engine();
  const add = () => engine.addBody("static", [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
  const [first, second] = [add(), add()];
  engine.removeBody(second);
  const third = add();
  expect([first, second, third].map(slotOf)).toEqual([0, 1, 1]);
  expect(third).not.toBe(second);
});
