import {
  Color,
  MathUtils,
  Matrix4,
  type PerspectiveCamera,
  PlaneGeometry,
  Quaternion,
  Vector3,
} from "three";
import { groupBy } from "../../../../kernel/collections/lists-by-key.ts";
import type { DocumentOf } from "../../../../kernel/formats/documents.ts";
import { namespaceOf } from "../../../../kernel/formats/names.ts";
import type { Held } from "../../../../kernel/present/effects.ts";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import type { Air } from "../air/uniforms.ts";
import { Allowance } from "../allowance.ts";
import type { Library } from "../assets/library.ts";
import type { Batches } from "../batches.ts";
import type { Shape } from "../looks/bake.ts";
import { type Flying, fly, scatter } from "./flight.ts";
import { givesLight, particleMaterial } from "./particle-looks.ts";

export const PARTICLE_LIMITS = { perMod: 2000, sizeM: 12, lifeS: 30, speedMs: 100, gravityMul: 10 };
/** How many times over one mod's particles may cover the view. */
const MOD_SCREENS = 10;
/** Streams are thinned to fit in this much of a mod's limit, so that its bursts have room. */
const STREAMS_SHARE = 0.85;
/** A stream thins out beyond the first, and stops at the second. */
const STREAM_SIGHT_M = [50, 500];
const GRAVITY_MS2 = 9.81;
const TOWARDS_VIEWER = new Vector3(0, 0, 1);
/** A flame is this much taller than it is wide. */
const FLAME_STRETCH = 1.6;

type Stream = Extract<Held, { kind: "stream" }>;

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
  gravityMs2: number;
  longestS: number;
}

interface Particle extends Flying {
  kind: Kind;
  luck: number;
  sizeM: number;
  lifeS: number;
  ageS: number;
}

function within([low, high]: [number, number], limit: number): number {
  return Math.min(MathUtils.randFloat(low, high), limit);
}

export class Particles {
  /** In m/s, where they are. */
  readonly wind = new Vector3();
  readonly #kinds = new Map<string, Kind>();
  readonly #live = new Set<Particle>();
  readonly #room = new Allowance(PARTICLE_LIMITS.perMod);
  readonly #screens = new Allowance(MOD_SCREENS);
  #isBehind = true;

  async load(document: DocumentOf<"particle">, library: Library, air: Air): Promise<void> {
    const { id, texture, look = "smoke", gravityMul = 1, lifeS } = document;
    const image = texture ? await library.colourTexture(id, texture) : null;
    const material = particleMaterial(document, image, air);
    const limit = PARTICLE_LIMITS.gravityMul;
    this.#kinds.set(id, {
      document,
      mod: namespaceOf(id),
      // Flames show through their own smoke.
      shape: { geometry: imageQuad(), material, order: givesLight(look) ? 2 : 1 },
      gravityMs2: GRAVITY_MS2 * MathUtils.clamp(gravityMul, -limit, limit),
      longestS: Math.min(lifeS[1], PARTICLE_LIMITS.lifeS),
    });
  }

  burst(id: string, position: Vec3, direction: Vec3): void {
    const kind = this.#kinds.get(id);
    if (!kind) return;
    for (let left = MathUtils.randInt(...kind.document.count); left > 0; left--) {
      if (!this.#add(kind, new Vector3(...position), direction)) break;
    }
  }

  /** The world has jumped in time. The next draw shows its streams as if they had long been running. */
  skip(): void {
    for (const particle of this.#live) this.#remove(particle);
    this.#isBehind = true;
  }

  draw(batches: Batches, held: readonly Held[], elapsedS: number, camera: PerspectiveCamera): void {
    for (const particle of this.#live) this.#age(particle, elapsedS);
    const streams = held.filter((effect) => effect.kind === "stream");
    for (const ofMod of groupBy(streams, ({ id }) => namespaceOf(id)).values()) {
      this.#pour(ofMod, this.#isBehind ? PARTICLE_LIMITS.lifeS : elapsedS, camera.position);
    }
    this.#isBehind = false;

    const [matrix, facing, size, state] = [
      new Matrix4(),
      new Quaternion(),
      new Vector3(),
      new Color(),
    ];
    this.#screens.reset();
    for (const { kind, position, luck, ageS, lifeS, sizeM: firstM } of this.#live) {
      const { growth = 1, opacity = 1, look, texture } = kind.document;
      const age = ageS / lifeS;
      const sizeM = Math.min(firstM * MathUtils.lerp(1, growth, age), PARTICLE_LIMITS.sizeM);
      // One that would fill the view fades away instead.
      const span = sizeM / position.distanceTo(camera.position);
      const shown = 1 - MathUtils.smoothstep(span, 0.6, 1.1);
      if (!(shown > 0) || !this.#screens.take(kind.mod, span * span)) continue;
      const isTongue = look === "flame" && !texture;
      facing
        .setFromAxisAngle(TOWARDS_VIEWER, isTongue ? 0 : 2 * Math.PI * luck)
        .premultiply(camera.quaternion);
      matrix.compose(
        position,
        facing,
        size.set(sizeM, isTongue ? sizeM * FLAME_STRETCH : sizeM, sizeM),
      );
      const fade = Math.min(0.3 + 8 * age, 1) * (1 - MathUtils.smoothstep(age, 0.45, 1));
      batches.add(kind.shape, matrix, { tint: state.setRGB(opacity * shown * fade, age, luck) });
    }
  }

  /** Adds what one mod's streams have given off in the last while. */
  #pour(streams: Stream[], forS: number, viewpoint: Vector3): void {
    const [nearM, farM] = STREAM_SIGHT_M;
    const flows = streams.flatMap((stream) => {
      const kind = this.#kinds.get(stream.id);
      const distanceM = viewpoint.distanceTo(new Vector3(...stream.position));
      if (!kind || distanceM > farM) return [];
      const perS = MathUtils.randFloat(...kind.document.count) * Math.sqrt(stream.strength);
      return [{ stream, kind, perS: perS * Math.min(1, nearM / distanceM) }];
    });
    const wanted = flows.reduce((sum, { kind, perS }) => sum + perS * kind.longestS, 0);
    const share = Math.min(1, (STREAMS_SHARE * PARTICLE_LIMITS.perMod) / wanted);
    for (const { stream, kind, perS } of flows) {
      const spanS = Math.min(forS, kind.longestS);
      const count = Math.floor(perS * share * spanS + Math.random());
      for (let left = count; left > 0; left--) {
        const outM = stream.radiusM * Math.sqrt(Math.random());
        const start = new Vector3().setFromCylindricalCoords(outM, 2 * Math.PI * Math.random(), 0);
        const particle = this.#add(
          kind,
          start.add(new Vector3(...stream.position)),
          stream.direction,
        );
        if (!particle) return;
        particle.sizeM *= MathUtils.lerp(0.35, 1, stream.strength);
        this.#age(particle, (spanS * (left - Math.random())) / count);
      }
    }
  }

  #add(kind: Kind, position: Vector3, direction: Vec3): Particle | undefined {
    if (!this.#room.take(kind.mod)) return undefined;
    const { lifeS, speedMs, sizeM, spreadDeg = 90 } = kind.document;
    const heading = scatter(new Vector3(...direction).normalize(), spreadDeg);
    const particle = {
      kind,
      position,
      velocity: heading.multiplyScalar(within(speedMs, PARTICLE_LIMITS.speedMs)),
      luck: Math.random(),
      sizeM: within(sizeM, PARTICLE_LIMITS.sizeM),
      lifeS: within(lifeS, PARTICLE_LIMITS.lifeS),
      ageS: 0,
    };
    this.#live.add(particle);
    return particle;
  }

  #age(particle: Particle, forS: number): void {
    const { gravityMs2, document } = particle.kind;
    particle.ageS += forS;
    if (particle.ageS >= particle.lifeS) this.#remove(particle);
    else fly(particle, forS, gravityMs2, document.dragPerS ?? 0, this.wind);
  }

  #remove(particle: Particle): void {
    this.#live.delete(particle);
    this.#room.giveBack(particle.kind.mod);
  }
}
