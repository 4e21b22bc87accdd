import {
  type CubicBezierCurve3,
  DoubleSide,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  MathUtils,
  Mesh,
  type PerspectiveCamera,
  ShaderMaterial,
} from "three";
import { CABLE_FRAGMENT, CABLE_VERTEX } from "./cable-shader.ts";

export interface CableLook {
  /** As 0xRRGGBB. */
  tint: number;
  /** Times the usual width. */
  weight: number;
  /** How many it is broken into, or 0 for none. */
  dashes: number;
}

const SEGMENTS = 18;
const HALF_WIDTH_PX = 3;
const ARROW = { along: 0.82, sizePx: 7 };

/** Each attribute's offset in a cable's row, and its size. */
const ROW = {
  v0: [0, 3],
  v1: [3, 3],
  v2: [6, 3],
  v3: [9, 3],
  tint: [12, 3],
  weight: [15, 1],
  dashes: [16, 1],
  firedS: [17, 1],
} as const;
const STRIDE = 18;

function ribbon(): InstancedBufferGeometry {
  const corners: number[] = [];
  const triangles: number[] = [];
  for (let step = 0; step <= SEGMENTS; step++) {
    corners.push(step / SEGMENTS, -HALF_WIDTH_PX, 0, step / SEGMENTS, HALF_WIDTH_PX, 0);
    if (step > 0) triangles.push(...[-2, -1, 0, -1, 1, 0].map((corner) => 2 * step + corner));
  }
  const { along, sizePx } = ARROW;
  triangles.push(...[0, 1, 2].map((corner) => corners.length / 3 + corner));
  corners.push(along, -sizePx, -sizePx, along, sizePx, -sizePx, along, 0, sizePx);
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(corners, 3)).setIndex(triangles);
  return geometry;
}

/** Any number of cables, in one draw call. */
export class CableMesh {
  readonly #uniforms = { nowS: { value: 0 }, metresPerPixel: { value: 0 } };
  readonly mesh = new Mesh(
    ribbon(),
    new ShaderMaterial({
      uniforms: this.#uniforms,
      vertexShader: CABLE_VERTEX,
      fragmentShader: CABLE_FRAGMENT,
      side: DoubleSide,
      forceSinglePass: true,
      transparent: true,
      depthTest: false,
      depthWrite: false,
    }),
  );
  #rows = new InstancedInterleavedBuffer(new Float32Array(0), STRIDE);

  constructor() {
    this.mesh.frustumCulled = false;
    this.resize(0);
  }

  /** The rows that stay are kept. Any that are added must be written. */
  resize(count: number): void {
    if (count >= this.#rows.count) this.#grow(2 * count + 1);
    this.mesh.geometry.instanceCount = count;
  }

  copyRow(from: number, to: number): void {
    this.#rows.copyAt(to, this.#rows, from).needsUpdate = true;
  }

  setCurve(row: number, curve: CubicBezierCurve3): void {
    for (const point of ["v0", "v1", "v2", "v3"] as const)
      curve[point].toArray(this.#rows.array, row * STRIDE + ROW[point][0]);
    this.#rows.needsUpdate = true;
  }

  setLook(row: number, { tint, weight, dashes }: CableLook): void {
    // It is drawn over the finished picture, so it stays in sRGB.
    const colour = [16, 8, 0].map((shift) => ((tint >> shift) & 0xff) / 0xff);
    this.#rows.set([...colour, weight, dashes], row * STRIDE + ROW.tint[0]).needsUpdate = true;
  }

  /** One that has never fired has a time of 0. */
  setFired(row: number, firedS: number): void {
    this.#rows.set([firedS], row * STRIDE + ROW.firedS[0]).needsUpdate = true;
  }

  face({ fov }: PerspectiveCamera, heightPx: number, nowS: number): void {
    this.#uniforms.nowS.value = nowS;
    this.#uniforms.metresPerPixel.value = (2 * Math.tan(MathUtils.degToRad(fov / 2))) / heightPx;
  }

  /** three.js cannot make a buffer larger, and frees one only with its geometry. */
  #grow(capacity: number): void {
    const numbers = new Float32Array(capacity * STRIDE);
    numbers.set(this.#rows.array);
    this.#rows = new InstancedInterleavedBuffer(numbers, STRIDE);
    this.mesh.geometry.dispose();
    this.mesh.geometry = ribbon();
    for (const [name, [offset, size]] of Object.entries(ROW)) {
      const attribute = new InterleavedBufferAttribute(this.#rows, size, offset);
      this.mesh.geometry.setAttribute(name, attribute);
    }
  }
}
