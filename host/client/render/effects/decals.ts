// A decal is a flat picture laid just above a surface. It neither wraps round edges nor moves.
import { type Material, Matrix4, MeshStandardMaterial, Vector3 } from "three";
import type { DocumentOf } from "../../../../kernel/formats/documents.ts";
import { namespaceOf } from "../../../../kernel/formats/names.ts";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import type { Library } from "../assets/library.ts";
import type { Batches } from "../batches.ts";
import type { Shape } from "../looks/bake.ts";
import { fading, withOpacity } from "./fading.ts";
import { imageQuad } from "./particles.ts";

export const DECAL_LIMITS = { perMod: 256, areaPerModM2: 600, sideM: 12 };
const LIFT_M = 0.012;
const FADE_S = 1;

interface Decal {
  shape: Shape;
  matrix: Matrix4;
  areaM2: number;
  leftS: number;
}

export class Decals {
  readonly #kinds = new Map<string, { document: DocumentOf<"decal">; shape: Shape }>();
  /** For a picture on the side of a thing, which does not fade. */
  readonly liveries = new Map<string, Material>();
  /** Oldest first. */
  readonly #byMod = new Map<string, Decal[]>();

  async load(document: DocumentOf<"decal">, library: Library): Promise<void> {
    const { id, albedo, normal } = document;
    const material = new MeshStandardMaterial({
      map: await library.colourTexture(id, albedo),
      normalMap: normal === undefined ? null : await library.dataTexture(id, normal),
      polygonOffset: true,
      polygonOffsetFactor: -2,
    });
    material.normalScale.y = -1;
    this.#kinds.set(id, { document, shape: { geometry: imageQuad(), material: fading(material) } });
    this.liveries.set(id, material.clone());
  }

  /** A mod's oldest decals make way for its newest. */
  leave(id: string, position: Vec3, normal: Vec3): void {
    const kind = this.#kinds.get(id);
    if (!kind) return;
    const { sizeM, lifeS = Number.POSITIVE_INFINITY } = kind.document;
    const [widthM, heightM] = sizeM.map((sideM) => Math.min(sideM, DECAL_LIMITS.sideM));
    const outwards = new Vector3(...normal).normalize();
    const matrix = new Matrix4()
      .lookAt(outwards, new Vector3(), new Vector3(0, 1, 0))
      .scale(new Vector3(widthM, heightM, 1))
      .setPosition(new Vector3(...position).addScaledVector(outwards, LIFT_M));
    const decals = this.#byMod.get(namespaceOf(id)) ?? [];
    this.#byMod.set(namespaceOf(id), decals);
    decals.push({ shape: kind.shape, matrix, areaM2: widthM * heightM, leftS: lifeS });
    const areaM2 = (): number => decals.reduce((sum, decal) => sum + decal.areaM2, 0);
    while (decals.length > DECAL_LIMITS.perMod || areaM2() > DECAL_LIMITS.areaPerModM2) {
      decals.shift();
    }
  }

  draw(batches: Batches, elapsedS: number): void {
    for (const [mod, decals] of this.#byMod) {
      for (const decal of decals) decal.leftS -= elapsedS;
      const lasting = decals.filter(({ leftS }) => leftS > 0);
      this.#byMod.set(mod, lasting);
      for (const { shape, matrix, leftS } of lasting) {
        batches.add(shape, matrix, withOpacity(Math.min(1, leftS / FADE_S)));
      }
    }
  }
}
