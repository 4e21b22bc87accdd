// Every copy of a shape is drawn in one call. The copies are listed afresh for each frame.
import {
  type Color,
  DynamicDrawUsage,
  Group,
  InstancedMesh,
  type Matrix4,
  type MeshBasicMaterial,
} from "three";
import type { Shape } from "./looks/bake.ts";

const FIRST_CAPACITY = 16;
/** A shape that has not been drawn for this long is freed on the card. */
const IDLE_FRAMES = 600;

export interface Copy {
  /** Those that cast shadows are best added first: all before the last of them cast one too. */
  castsShadow?: boolean;
  /** Only its shadow is drawn. These must be added last. */
  isUnseen?: boolean;
  tint?: Color;
}

class Batch {
  mesh: InstancedMesh;
  count = 0;
  seenCount = 0;
  shadowCount = 0;
  idleFrames = 0;

  constructor(shape: Shape) {
    this.mesh = this.#meshFor(shape, FIRST_CAPACITY);
  }

  add(shape: Shape, matrix: Matrix4, { castsShadow, isUnseen, tint }: Copy): void {
    if (this.count === this.mesh.instanceMatrix.count) this.#grow(shape, tint);
    this.mesh.setMatrixAt(this.count, matrix);
    if (tint) this.mesh.setColorAt(this.count, tint);
    this.count++;
    if (castsShadow) this.shadowCount = this.count;
    if (!isUnseen) this.seenCount = this.count;
  }

  upload(): void {
    const { mesh } = this;
    mesh.visible = this.count > 0;
    this.idleFrames = mesh.visible ? 0 : this.idleFrames + 1;
    mesh.count = this.seenCount;
    mesh.castShadow = this.shadowCount > 0 && ![mesh.material].flat()[0].transparent;
    if (!mesh.visible) return;
    for (const attribute of [mesh.instanceMatrix, mesh.instanceColor]) {
      if (!attribute) continue;
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, this.count * attribute.itemSize);
      attribute.needsUpdate = true;
    }
  }

  #meshFor({ geometry, material, order = 0 }: Shape, capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(geometry, material, capacity);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.renderOrder = order;
    mesh.frustumCulled = false;
    mesh.matrixAutoUpdate = false;
    mesh.receiveShadow = true;
    mesh.onBeforeShadow = () => {
      mesh.count = this.shadowCount;
    };
    mesh.onAfterShadow = () => {
      mesh.count = this.seenCount;
    };
    return mesh;
  }

  #grow(shape: Shape, tint: Color | undefined): void {
    const old = this.mesh;
    this.mesh = this.#meshFor(shape, this.count * 2);
    this.mesh.instanceMatrix.array.set(old.instanceMatrix.array);
    if (tint) this.mesh.setColorAt(0, tint);
    if (old.instanceColor) this.mesh.instanceColor?.array.set(old.instanceColor.array);
    old.parent?.add(this.mesh);
    old.removeFromParent().dispose();
  }
}

export class Batches {
  readonly group = new Group();
  readonly #batches = new Map<Shape, Batch>();

  clear(): void {
    for (const batch of this.#batches.values()) {
      batch.count = 0;
      batch.seenCount = 0;
      batch.shadowCount = 0;
    }
  }

  /** Frees every shape on the card. Those still in use are sent again when they are next drawn. */
  release(): void {
    for (const [{ geometry, material }, { mesh }] of this.#batches) {
      mesh.removeFromParent().dispose();
      geometry.dispose();
      for (const one of [material].flat()) (one as MeshBasicMaterial).map?.dispose();
    }
    this.#batches.clear();
  }

  add(shape: Shape, matrix: Matrix4, copy: Copy = {}): void {
    let batch = this.#batches.get(shape);
    if (!batch) {
      batch = new Batch(shape);
      this.#batches.set(shape, batch);
      this.group.add(batch.mesh);
    }
    batch.add(shape, matrix, copy);
  }

  upload(): void {
    for (const [shape, batch] of this.#batches) {
      batch.upload();
      if (batch.idleFrames < IDLE_FRAMES) continue;
      batch.mesh.removeFromParent().dispose();
      shape.geometry.dispose();
      this.#batches.delete(shape);
    }
  }
}
