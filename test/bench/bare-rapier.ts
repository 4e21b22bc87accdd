// Rapier alone, on a copy of one of our physics worlds.
import assert from "node:assert/strict";
import {
  ANGULAR_VELOCITY,
  BODY_LANES,
  Engine,
  VELOCITY,
} from "../../kernel/physics/engine/engine.ts";
import { rapier } from "../../kernel/physics/engine/load.ts";

/** Too few to matter, so the replay makes them through our adapter. */
const RARE_CALLS = [
  "addBody",
  "removeBody",
  "addCollider",
  "removeCollider",
  "reveal",
  "sleep",
  "setPosition",
  "setPose",
  "drive",
];
const MISSED = [-1, 0, 0, 0, 0];

/** The pipeline, with no event queue and no contact filter. */
export function stepBare(world): void {
  world.physicsPipeline.step(
    world.gravity,
    world.integrationParameters,
    world.islands,
    world.broadPhase,
    world.narrowPhase,
    world.bodies,
    world.colliders,
    world.softBodies,
    world.impulseJoints,
    world.multibodyJoints,
    world.ccdSolver,
  );
}

/**
 * Listens to what a scene asks of Rapier, and asks the same of a copy: each step, ray and change to a
 * body. It leaves out the players' sweeps, overlaps, contact reports and reading the bodies back.
 */
export class BareReplay {
  raysCast = 0;
  readonly #copy: Engine;
  readonly #vectors = [0, 1].map(() => rapier().VectorOps.intoRaw({ x: 0, y: 0, z: 0 }));
  readonly #normal = new Float32Array(3);
  #calls: (() => void)[] = [];
  /** A collider, a distance and a normal for each ray: as the scene found them, and as the copy did. */
  #hits: { heard: number[]; replayed: Float64Array }[] = [];

  constructor({ engine, probe }) {
    this.#copy = new Engine(engine.snapshot());
    for (const method of RARE_CALLS) {
      this.#listen(engine, method, (original, ...args) => {
        const copies = args.map((arg) => (arg instanceof Float32Array ? arg.slice() : arg));
        return [original(...args), () => this.#copy[method](...copies)];
      });
    }
    this.#listen(engine, "step", (step) => [step(), () => stepBare(this.#copy.world)]);
    this.#listen(engine, "setVelocities", (set, body, lanes) => [
      set(body, lanes),
      this.#impulse(body, lanes.slice()),
    ]);
    this.#listen(probe, "ray", (...args) => this.#ray(...args));
  }

  /** Makes the calls heard since the last check. */
  replay(): void {
    const calls = this.#calls;
    for (let index = 0; index < calls.length; index++) calls[index]();
  }

  /** Throws unless every ray hit the same, and every body of this engine is as the copy's is. */
  check(engine: Engine): void {
    for (const { heard, replayed } of this.#hits) assert.deepEqual([...replayed], heard);
    const { raw } = engine.world.bodies;
    assert.equal(this.#copy.world.bodies.raw.len(), raw.len());
    const bodies = [];
    raw.forEachRigidBodyHandle((body) => bodies.push(body));
    const [ours, theirs] = [0, 1].map(() => new Float32Array(BODY_LANES));
    for (const body of bodies) {
      engine.read(body, ours);
      this.#copy.read(body, theirs);
      assert.deepEqual(ours, theirs);
    }
    this.raysCast += this.#hits.length;
    this.#hits = [];
    this.#calls = [];
  }

  /** `hear` gives the call's result, and its replay. Calls that the call makes are part of it. */
  #listen(owner, method: string, hear): void {
    const original = owner[method].bind(owner);
    owner[method] = (...args) => {
      const before = this.#calls.length;
      const [result, replay] = hear(original, ...args);
      this.#calls.splice(before, Infinity, replay);
      return result;
    };
  }

  #vector(index: number, lanes: ArrayLike<number>, start = 0) {
    const vector = this.#vectors[index];
    vector.x = lanes[start];
    vector.y = lanes[start + 1];
    vector.z = lanes[start + 2];
    return vector;
  }

  /** Our pushes reach Rapier as the velocities that they add up to. */
  #impulse(body: number, lanes: Float32Array) {
    const { raw } = this.#copy.world.bodies;
    return () => {
      raw.rbSetLinvel(body, this.#vector(0, lanes, VELOCITY), true);
      raw.rbSetAngvel(body, this.#vector(0, lanes, ANGULAR_VELOCITY), true);
    };
  }

  #ray(cast, origin, direction, maxM, admits, body) {
    const refused = [];
    const noting = (collider: number) => {
      if (!admits(collider)) refused.push(collider);
      return !refused.includes(collider);
    };
    const hit = cast(origin, direction, maxM, admits && noting, body);
    const replayed = Float64Array.from(MISSED);
    this.#hits.push({
      heard: hit ? [hit.collider, hit.distanceM, ...hit.normal] : MISSED,
      replayed,
    });

    const [from, way] = [origin, direction].map((vector) => Float64Array.from(vector));
    const filter = refused.length > 0 ? (collider) => !refused.includes(collider) : undefined;
    const { broadPhase, narrowPhase, bodies, colliders } = this.#copy.world;
    const replay = () => {
      const found = broadPhase.raw.castRayAndGetNormal(
        narrowPhase.raw,
        bodies.raw,
        colliders.raw,
        this.#vector(0, from),
        this.#vector(1, way),
        maxM,
        true,
        0,
        undefined,
        undefined,
        body,
        filter,
      );
      if (!found) return;
      replayed[0] = found.colliderHandle();
      replayed[1] = found.time_of_impact();
      found.normal(this.#normal);
      for (let axis = 0; axis < 3; axis++) replayed[2 + axis] = this.#normal[axis];
      found.free();
    };
    return [hit, replay];
  }
}
