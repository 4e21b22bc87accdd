import {
  MathUtils,
  Matrix4,
  MeshBasicMaterial,
  type PerspectiveCamera,
  PlaneGeometry,
  Quaternion,
  Vector3,
} from "three";
import type { DocumentOf } from "../../../../kernel/formats/documents.ts";
import { namespaceOf } from "../../../../kernel/formats/names.ts";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import { Allowance } from "../allowance.ts";
import type { Library } from "../assets/library.ts";
import type { Batches } from "../batches.ts";
import type { Shape } from "../looks/bake.ts";
import { fading, withOpacity } from "./fading.ts";

export const PARTICLE_LIMITS = { perMod: 2000, sizeM: 12, lifeS: 30, speedMs: 100, gravityMul: 10 };
/** How many times over one mod's particles may cover the view. */
const MOD_SCREENS = 6;
const GRAVITY_MS2 = 9.81;
/** How far from the burst's direction a particle may head: 1 is a hemisphere. */
const SCATTER = 0.7;
const TOWARDS_VIEWER = new Vector3(0, 0, 1);

/** With the top of the image at the top. */
export function imageQuad(): PlaneGeometry {
  const quad = new PlaneGeometry();
  const { uv } = quad.attributes;
  for (let corner = 0; corner < uv.count; corner++) uv.setY(corner, 1 - uv.getY(corner));
  return quad;
}

interface Kind {
  document: DocumentOf<"particle">;
  mod: string;
  shape: Shape;
}

interface Particle {
  kind: Kind;
  position: Vector3;
  velocity: Vector3;
  roll: Quaternion;
  sizeM: number;
  lifeS: number;
  ageS: number;
}

function within([low, high]: [number, number], limit: number): number {
  return Math.min(MathUtils.randFloat(low, high), limit);
}

export class Particles {
  readonly #kinds = new Map<string, Kind>();
  readonly #live = new Set<Particle>();
  readonly #room = new Allowance(PARTICLE_LIMITS.perMod);
  readonly #screens = new Allowance(MOD_SCREENS);

  async load(document: DocumentOf<"particle">, library: Library): Promise<void> {
    const map = document.texture
      ? await library.colourTexture(document.id, document.texture)
      : null;
    const shape = { geometry: imageQuad(), material: fading(new MeshBasicMaterial({ map })) };
    this.#kinds.set(document.id, { document, mod: namespaceOf(document.id), shape });
  }

  burst(id: string, position: Vec3, direction: Vec3): void {
    const kind = this.#kinds.get(id);
    if (!kind) return;
    const { count, lifeS, speedMs, sizeM } = kind.document;
    const axis = new Vector3(...direction).normalize();
    for (let left = MathUtils.randInt(...count); left > 0 && this.#room.take(kind.mod); left--) {
      const heading = new Vector3().randomDirection().multiplyScalar(SCATTER).add(axis);
      this.#live.add({
        kind,
        position: new Vector3(...position),
        velocity: heading.setLength(within(speedMs, PARTICLE_LIMITS.speedMs)),
        roll: new Quaternion().setFromAxisAngle(TOWARDS_VIEWER, Math.random() * 2 * Math.PI),
        sizeM: within(sizeM, PARTICLE_LIMITS.sizeM),
        lifeS: within(lifeS, PARTICLE_LIMITS.lifeS),
        ageS: 0,
      });
    }
  }

  draw(batches: Batches, elapsedS: number, camera: PerspectiveCamera): void {
    const [matrix, facing, size] = [new Matrix4(), new Quaternion(), new Vector3()];
    this.#screens.reset();
    for (const particle of this.#live) {
      if (!this.#age(particle, elapsedS)) continue;
      const { kind, position, sizeM } = particle;
      // One that would fill the view fades away instead.
      const span = sizeM / position.distanceTo(camera.position);
      const opacity = 1 - MathUtils.smoothstep(span, 0.5, 1);
      if (!(opacity > 0) || !this.#screens.take(kind.mod, span * span)) continue;
      const dying = MathUtils.smoothstep(particle.ageS / particle.lifeS, 0.5, 1);
      facing.multiplyQuaternions(camera.quaternion, particle.roll);
      matrix.compose(position, facing, size.setScalar(sizeM));
      batches.add(kind.shape, matrix, withOpacity(opacity * (1 - dying)));
    }
  }

  /** Whether it is still alive. */
  #age(particle: Particle, elapsedS: number): boolean {
    const { kind, position, velocity } = particle;
    particle.ageS += elapsedS;
    if (particle.ageS >= particle.lifeS) {
      this.#live.delete(particle);
      this.#room.giveBack(kind.mod);
      return false;
    }
    const limit = PARTICLE_LIMITS.gravityMul;
    const gravityMs2 = GRAVITY_MS2 * MathUtils.clamp(kind.document.gravityMul ?? 1, -limit, limit);
    position.addScaledVector(velocity, elapsedS);
    position.y -= (gravityMs2 * elapsedS * elapsedS) / 2;
    velocity.y -= gravityMs2 * elapsedS;
    return true;
  }
}
