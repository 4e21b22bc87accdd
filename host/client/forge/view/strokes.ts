import { type Box3, Color, type InterleavedBufferAttribute, type Matrix4, Vector3 } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";

/** Any more are left out of a picture. */
const MAX_STROKES = 12_000;
const LANES = 6;
const DASH_M = 0.15;
const MAX_DASHES = 24;

export function cornersOf({ min, max }: Box3, matrix: Matrix4): Vector3[] {
  return Array.from({ length: 8 }, (_, bits) =>
    new Vector3(
      bits & 1 ? max.x : min.x,
      bits & 2 ? max.y : min.y,
      bits & 4 ? max.z : min.z,
    ).applyMatrix4(matrix),
  );
}

/** Straight lines of one width, in one draw call. They are listed afresh for each frame. */
export class Strokes {
  readonly mesh: LineSegments2;
  readonly #ends = new Float32Array(MAX_STROKES * LANES);
  readonly #colours = new Float32Array(MAX_STROKES * LANES);
  readonly #colour = new Color();
  #count = 0;

  constructor(widthPx: number) {
    const geometry = new LineSegmentsGeometry().setPositions(this.#ends).setColors(this.#colours);
    const material = new LineMaterial({ vertexColors: true });
    material.toneMapped = false;
    this.mesh = new LineSegments2(geometry, material);
    this.mesh.frustumCulled = false;
    // The width is in the page's pixels, but never under one of the picture's own.
    this.mesh.onBeforeRender = ({ domElement: { width, height } }) => {
      material.resolution.set(width, height);
      material.linewidth = Math.max(1, (widthPx * height) / innerHeight);
    };
  }

  line(from: Vector3, to: Vector3, tint: number): void {
    if (this.#count === MAX_STROKES) return;
    const at = LANES * this.#count++;
    from.toArray(this.#ends, at);
    to.toArray(this.#ends, at + 3);
    this.#colour.set(tint).toArray(this.#colours, at);
    this.#colour.toArray(this.#colours, at + 3);
  }

  dashes(from: Vector3, to: Vector3, tint: number): void {
    const steps = 2 * Math.min(Math.floor(from.distanceTo(to) / DASH_M / 2), MAX_DASHES) + 1;
    const along = (step: number): Vector3 => from.clone().lerp(to, step / steps);
    for (let step = 0; step < steps; step += 2) this.line(along(step), along(step + 1), tint);
  }

  box(bounds: Box3, matrix: Matrix4, tint: number): void {
    const corners = cornersOf(bounds, matrix);
    for (const [bits, corner] of corners.entries()) {
      for (const axis of [1, 2, 4])
        if (!(bits & axis)) this.line(corner, corners[bits | axis], tint);
    }
  }

  /** Sends those added since the last call. */
  upload(): void {
    const { geometry } = this.mesh;
    geometry.instanceCount = this.#count;
    this.mesh.visible = this.#count > 0;
    for (const name of ["instanceStart", "instanceColorStart"]) {
      const { data } = geometry.getAttribute(name) as InterleavedBufferAttribute;
      data.clearUpdateRanges();
      data.addUpdateRange(0, this.#count * LANES);
      data.needsUpdate = true;
    }
    this.#count = 0;
  }
}
