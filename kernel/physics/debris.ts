// Gibs live in an engine of their own. It holds copies of the shared colliders that they come near,
// so they bounce off the world and can never push back. None of it is hashed or saved.
import { TICKS_PER_SECOND } from "../schedule/system.ts";
import { add, compose, NO_ROTATION, type Pose, scale, type Vec3 } from "../space/pose.ts";
import { ContactBudget } from "./bodies/contact-budget.ts";
import { Part, type Solid } from "./bodies/part.ts";
import type { Scene } from "./bodies/scene.ts";
import { ANGULAR_VELOCITY, Engine, VELOCITY } from "./engine/engine.ts";
import { type Handle, slotOf } from "./engine/handles.ts";
import type { Physics } from "./physics.ts";
import type { Blueprint } from "./plans/blueprint.ts";
import { boundsAt } from "./plans/shape.ts";

export interface Piece {
  classId: string;
  parts: Part[];
  lastTick: number;
}

/** The oldest pieces make way for new ones. */
const MAX_DEBRIS_PARTS = 128;
const DEBRIS_TICKS = 8 * TICKS_PER_SECOND;
const MAX_COPIES = 1024;
const CONTACT_WORK_PER_STEP = 2048;
const BURST_MS = 2.5;
const BURST_RADS = 6;
/** Colliders are copied this far ahead of a piece. */
const LOOK_AHEAD_S = 2 / TICKS_PER_SECOND;

export class Debris {
  /** By id, which is negative. Oldest first. */
  readonly pieces = new Map<number, Piece>();
  /** The ids of those that have moved since the client was last told. */
  readonly unseen = new Set<number>();
  readonly #physics: Physics;
  readonly #copies = new Map<Solid, { collider: Handle; original: Handle; step: number }>();
  readonly #bySlot = new Map<number, Part>();
  /** Pieces and copies, by the slots of their colliders. */
  readonly #solids: Solid[] = [];
  readonly #budget = new ContactBudget(CONTACT_WORK_PER_STEP);
  #engine: Engine | undefined;
  #lastId = 0;

  constructor(physics: Physics) {
    this.#physics = physics;
  }

  /** A gib whose collider is at its origin starts anywhere in `source`, and any other where it was. */
  scatter(classId: string, pose: Pose, source: Part | undefined): void {
    const blueprint = this.#physics.blueprints.of(classId);
    if (!blueprint || blueprint.colliderCount > MAX_DEBRIS_PARTS) return;
    while (this.#bySlot.size + blueprint.parts.length > MAX_DEBRIS_PARTS) this.#removeOldest();
    const isCentred = blueprint.parts[0].centre.every((metres) => Math.abs(metres) < 0.01);
    const start = source && isCentred ? this.#somewhereIn(source) : pose;
    this.#add(blueprint, start, source?.velocity ?? [0, 0, 0]);
  }

  step(): void {
    const engine = this.#engine;
    if (!engine) return;
    for (const { lastTick } of this.pieces.values()) {
      if (lastTick < this.#physics.state.tick) this.#removeOldest();
    }
    if (this.pieces.size === 0) {
      this.release();
      return;
    }
    this.#copySurroundings(engine, this.#physics.scene);
    this.#budget.renew();
    engine.step();
    const awake: Part[] = [];
    engine.forEachAwake((body) => awake.push(this.#bySlot.get(slotOf(body)) as Part));
    for (const part of awake) {
      engine.read(part.body, part.lanes);
      this.unseen.add(part.entity);
    }
  }

  /** Gives its engine's memory back. */
  release(): void {
    this.#engine?.free();
    this.#engine = undefined;
    this.#copies.clear();
    this.#solids.length = 0;
  }

  #add({ classId, parts: plans }: Blueprint, pose: Pose, velocity: Vec3): void {
    this.#engine ??= new Engine(undefined, (a, b) =>
      this.#budget.admits(this.#solids[slotOf(a)], this.#solids[slotOf(b)]),
    );
    const engine = this.#engine;
    const id = --this.#lastId;
    const parts = plans.map((plan, index) => {
      const part = new Part(id, index, plan, "debris");
      part.pose = pose;
      part.lanes.set(add(velocity, scale(add(this.#random(), [0, 0.8, 0]), BURST_MS)), VELOCITY);
      part.lanes.set(scale(this.#random(), BURST_RADS), ANGULAR_VELOCITY);
      part.body = engine.addBody("debris", part.lanes);
      this.#solids[slotOf(engine.addCollider(plan, "debris", part.body))] = part;
      this.#bySlot.set(slotOf(part.body), part);
      return part;
    });
    this.pieces.set(id, { classId, parts, lastTick: this.#physics.state.tick + DEBRIS_TICKS });
    this.unseen.add(id);
  }

  #removeOldest(): void {
    const [[id, { parts }]] = this.pieces;
    for (const { body } of parts) {
      this.#engine?.removeBody(body);
      this.#bySlot.delete(slotOf(body));
    }
    this.pieces.delete(id);
    this.unseen.delete(id);
  }

  /** A copy is thrown away when its original moves or goes, and made again if it is still near. */
  #copySurroundings(engine: Engine, scene: Scene): void {
    const { step } = this.#physics.movers;
    for (const [solid, copy] of this.#copies) {
      if (
        !(solid instanceof Part) ||
        (solid.collider === copy.original && solid.movedInStep <= copy.step)
      )
        continue;
      engine.removeCollider(copy.collider);
      this.#copies.delete(solid);
    }
    const near = new Map<Solid, Handle>();
    for (const part of this.#bySlot.values()) {
      const { centre, halfDims } = boundsAt(part.pose, part.plan.bounds);
      const [x, y, z] = part.velocity.map((speed) => Math.abs(speed) * LOOK_AHEAD_S + 0.1);
      scene.probe.near({ centre, halfDims: add(halfDims, [x, y, z]) }, (collider) => {
        const solid = scene.solidAt(collider);
        if (!this.#copies.has(solid)) near.set(solid, collider);
        return this.#copies.size + near.size < MAX_COPIES;
      });
    }
    for (const [solid, original] of near) {
      const { shape, material, colliderPose: pose } = solid;
      const isTerrain = !(solid instanceof Part);
      const collider = engine.addCollider({ shape, material, pose, isTerrain });
      this.#solids[slotOf(collider)] = solid;
      this.#copies.set(solid, { collider, original, step });
    }
  }

  #somewhereIn(source: Part): Pose {
    const { centre, halfDims } = source.plan.bounds;
    const [x, y, z] = this.#random().map((share, axis) => 0.6 * share * halfDims[axis]);
    return compose(source.pose, { position: add(centre, [x, y, z]), rotation: NO_ROTATION });
  }

  /** Each lane from -1 to 1. */
  #random(): Vec3 {
    const { cosmeticRandom } = this.#physics.state.core;
    const lane = (): number => 2 * cosmeticRandom.nextFraction() - 1;
    return [lane(), lane(), lane()];
  }
}
