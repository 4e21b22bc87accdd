import type { Pose, Vec3 } from "../../space/pose.ts";
import type { Bounds, Shape } from "../plans/shape.ts";
import type { Engine } from "./engine.ts";
import type { Handle } from "./handles.ts";
import { rawShapeOf } from "./raw-shapes.ts";
import { ReusedRotation, ReusedVector } from "./raw-values.ts";

export interface ProbeHit {
  collider: Handle;
  distanceM: number;
  point: Vec3;
  /** Out of the collider. Zero if a ray began inside it. */
  normal: Vec3;
}

/** Whether a query may find the collider. */
export type Admits = (collider: Handle) => boolean;

const NO_FLAGS = 0;

let isHitUnwatched = false;

/**
 * Rapier's glue enters each hit in a `FinalizationRegistry`, in case it is never freed, and that
 * takes a quarter as long as the ray. Every hit is freed at once, here and in Rapier's own wrappers,
 * so this has the glue make them without. Its class is not exported, and is reached through a hit.
 */
function stopWatching(hit: object): void {
  const prototype = Object.getPrototypeOf(hit);
  prototype.constructor.__wrap = (pointer: number): object => {
    const made = Object.create(prototype);
    made.__wbg_ptr = pointer;
    return made;
  };
  prototype.__destroy_into_raw = function (this: { __wbg_ptr: number }): number {
    return this.__wbg_ptr;
  };
  isHitUnwatched = true;
}

/** Asks an engine what is where, and changes nothing. Callbacks must not call the engine. */
export class Probe {
  /** Only a difference means anything: it starts again in a restored world. */
  raysCast = 0;
  readonly #world: Engine["world"];
  readonly #place = new ReusedVector();
  readonly #way = new ReusedVector();
  readonly #rotation = new ReusedRotation();
  readonly #read = new Float32Array(16);

  constructor({ world }: Engine) {
    this.#world = world;
  }

  /** Passing through a `body` is far cheaper than asking `admits` about its colliders. */
  ray(
    origin: Vec3,
    direction: Vec3,
    maxM: number,
    admits?: Admits,
    body?: Handle,
  ): ProbeHit | undefined {
    const { broadPhase, narrowPhase, bodies, colliders } = this.#world;
    this.raysCast++;
    const raw = broadPhase.raw.castRayAndGetNormal(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      this.#place.of(origin),
      this.#way.of(direction),
      maxM,
      true,
      NO_FLAGS,
      undefined,
      undefined,
      body,
      admits as Admits,
    );
    if (!raw) return undefined;
    const collider = raw.colliderHandle();
    const distanceM = raw.time_of_impact();
    raw.normal(this.#read);
    raw.free();
    if (!isHitUnwatched) stopWatching(raw);
    const point: Vec3 = [
      origin[0] + direction[0] * distanceM,
      origin[1] + direction[1] * distanceM,
      origin[2] + direction[2] * distanceM,
    ];
    return { collider, distanceM, point, normal: this.#vectorAt(0) };
  }

  /** What the shape already overlaps does not stop it from moving out. */
  sweep(
    shape: Shape,
    pose: Pose,
    direction: Vec3,
    maxM: number,
    admits?: Admits,
  ): ProbeHit | undefined {
    const { broadPhase, narrowPhase, bodies, colliders } = this.#world;
    const raw = broadPhase.raw.castShape(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      this.#place.of(pose.position),
      this.#rotation.of(pose.rotation),
      this.#way.of(direction),
      rawShapeOf(shape),
      0,
      maxM,
      false,
      NO_FLAGS,
      undefined,
      undefined,
      undefined,
      admits as Admits,
    );
    if (!raw) return undefined;
    const collider = raw.colliderHandle();
    // The distance, a point on each shape, and a normal of each. The collider's come first.
    raw.getComponents(this.#read);
    raw.free();
    const distanceM = this.#read[0];
    return { collider, distanceM, point: this.#vectorAt(1), normal: this.#vectorAt(7) };
  }

  /** `visit` returns whether to go on. */
  overlaps(shape: Shape, pose: Pose, visit: (collider: Handle) => boolean, admits?: Admits): void {
    const { broadPhase, narrowPhase, bodies, colliders } = this.#world;
    broadPhase.raw.intersectionsWithShape(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      this.#place.of(pose.position),
      this.#rotation.of(pose.rotation),
      rawShapeOf(shape),
      visit,
      NO_FLAGS,
      undefined,
      undefined,
      undefined,
      admits as Admits,
    );
  }

  /** Visits each collider whose bounds meet these, and some that nearly do. */
  near({ centre, halfDims }: Bounds, visit: (collider: Handle) => boolean): void {
    const { broadPhase, narrowPhase, bodies, colliders } = this.#world;
    broadPhase.raw.collidersWithAabbIntersectingAabb(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      this.#place.of(centre),
      this.#way.of(halfDims),
      visit,
    );
  }

  #vectorAt(start: number): Vec3 {
    return [this.#read[start], this.#read[start + 1], this.#read[start + 2]];
  }
}
