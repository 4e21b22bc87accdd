import { Vec3 } from "modyard/sdk";

/** Vectors that outlast a system's call, as a `Vec3` does not. */
export class VectorList {
  private readonly lanes: f32[] = [];

  get length(): i32 {
    return this.lanes.length / 3;
  }

  get last(): Vec3 {
    return this.get(this.length - 1);
  }

  get(index: i32): Vec3 {
    return new Vec3(this.lanes[3 * index], this.lanes[3 * index + 1], this.lanes[3 * index + 2]);
  }

  push(vector: Vec3): void {
    this.lanes.push(vector.x);
    this.lanes.push(vector.y);
    this.lanes.push(vector.z);
  }

  equals(other: VectorList): bool {
    if (this.length !== other.length) return false;
    for (let index = 0; index < this.lanes.length; index++) {
      if (this.lanes[index] !== other.lanes[index]) return false;
    }
    return true;
  }
}
