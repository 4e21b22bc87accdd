import {
  type BufferGeometry,
  Color,
  type Matrix4,
  MeshMatcapMaterial,
  type MeshMatcapMaterialParameters,
} from "three";
import { Batches } from "../../render/batches.ts";
import type { Shape } from "../../render/looks/bake.ts";

/** A matcap with no picture is a grey that is lighter on top. This brings its top up to white. */
const BRIGHT = new Color(1.4, 1.4, 1.4);

/** Shapes in one colour each, which look the same by day and by night. Listed afresh each frame. */
export class Tinted {
  readonly #batches = new Batches();
  readonly group = this.#batches.group;
  readonly #material: MeshMatcapMaterial;
  readonly #shapes = new WeakMap<BufferGeometry, Shape>();
  readonly #tint = new Color();

  constructor(parameters: MeshMatcapMaterialParameters) {
    this.#material = new MeshMatcapMaterial({
      color: BRIGHT,
      transparent: true,
      fog: false,
      toneMapped: false,
      // It wins over the thing that it lies on.
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
      ...parameters,
    });
  }

  add(geometry: BufferGeometry, matrix: Matrix4, tint: number): void {
    const shape = this.#shapes.get(geometry) ?? { geometry, material: this.#material };
    this.#shapes.set(geometry, shape);
    this.#batches.add(shape, matrix, { tint: this.#tint.set(tint) });
  }

  /** Sends those added since the last call. */
  upload(): void {
    this.#batches.upload();
    this.#batches.clear();
  }
}
