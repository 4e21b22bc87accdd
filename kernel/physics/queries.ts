import { NO_ENTITY } from "../entities/entity-store.ts";
import { NO_ROTATION, type Pose, scale, type Vec3 } from "../space/pose.ts";
import { byEntityThenIndex, Part, type Solid } from "./bodies/part.ts";
import type { Handle } from "./engine/handles.ts";
import type { Admits, ProbeHit } from "./engine/probe.ts";
import { releaseShape } from "./engine/raw-shapes.ts";
import type { Physics } from "./physics.ts";
import type { Material } from "./plans/materials.ts";
import type { Shape } from "./plans/shape.ts";

export interface Hit {
  distanceM: number;
  point: Vec3;
  /** Out of what was hit. */
  normal: Vec3;
  /** 0 for the base world. */
  entity: number;
  part: number;
  material: Material;
}

/** Whether a query is to pass through a part of the entity. It is not asked about the base world. */
export type Skip = (entity: number, isLoose?: boolean) => boolean;

/** A ray that starts inside more entities than this stops in the next. */
const MAX_ENCLOSING = 3;

/** What is where, as of the last step. Directions have a length of 1, and every number is finite. */
export class Queries {
  readonly #physics: Physics;

  constructor(physics: Physics) {
    this.#physics = physics;
  }

  /** It passes out of any entity that it starts inside, so it can be cast from one's origin. */
  ray(origin: Vec3, direction: Vec3, maxM: number, skip?: Skip): Hit | undefined {
    const { probe } = this.#physics.scene;
    let skipped = skip;
    for (let enclosing = 0; ; enclosing++) {
      const hit = this.#hitOf(probe.ray(origin, direction, maxM, this.#admits(skipped)));
      if (!hit || hit.distanceM > 0) return hit;
      if (hit.entity === NO_ENTITY || enclosing === MAX_ENCLOSING) {
        return { ...hit, normal: scale(direction, -1) };
      }
      const skippedSoFar = skipped;
      skipped = (entity, isLoose) =>
        entity === hit.entity || (skippedSoFar?.(entity, isLoose) ?? false);
    }
  }

  /** `ray`, passing through all that is still attached to one entity. For one body, that takes one cast. */
  rayPast(entity: number, origin: Vec3, direction: Vec3, maxM: number): Hit | undefined {
    const { scene, assemblies } = this.#physics;
    const first = assemblies.byEntity.get(entity)?.parts[0];
    const body = first?.isInEngine ? first.body : undefined;
    const hit = this.#hitOf(scene.probe.ray(origin, direction, maxM, undefined, body));
    if (!hit || (hit.distanceM > 0 && hit.entity !== entity)) return hit;
    return this.ray(origin, direction, maxM, (other, isLoose) => other === entity && !isLoose);
  }

  sweep(shape: Shape, pose: Pose, direction: Vec3, maxM: number, skip?: Skip): Hit | undefined {
    const { probe } = this.#physics.scene;
    return this.#hitOf(probe.sweep(shape, pose, direction, maxM, this.#admits(skip)));
  }

  /** By entity and then part, so the base world's come first. */
  overlaps(shape: Shape, pose: Pose, skip?: Skip): Solid[] {
    const { scene } = this.#physics;
    const solids: Solid[] = [];
    const collect = (collider: Handle): boolean => solids.push(scene.solidAt(collider)) > 0;
    scene.probe.overlaps(shape, pose, collect, this.#admits(skip));
    return solids.sort(byEntityThenIndex);
  }

  /** `overlaps`, for a sphere that is used once. */
  within(centre: Vec3, radiusM: number, skip?: Skip): Solid[] {
    const sphere: Shape = { kind: "sphere", radiusM };
    const solids = this.overlaps(sphere, { position: centre, rotation: NO_ROTATION }, skip);
    releaseShape(sphere);
    return solids;
  }

  #admits(skip: Skip | undefined): Admits | undefined {
    if (!skip) return undefined;
    const { scene } = this.#physics;
    return (collider) => {
      const solid = scene.solidAt(collider);
      return !(solid instanceof Part) || !skip(solid.entity, solid.isLoose);
    };
  }

  #hitOf(hit: ProbeHit | undefined): Hit | undefined {
    if (!hit) return undefined;
    const { entity, index: part, material } = this.#physics.scene.solidAt(hit.collider);
    return {
      distanceM: hit.distanceM,
      point: hit.point,
      normal: hit.normal,
      entity,
      part,
      material,
    };
  }
}
