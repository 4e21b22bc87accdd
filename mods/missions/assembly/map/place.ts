import { catalogue, Vec3 } from "modyard/sdk";

/** A point that can be kept between calls, and the way that it faces. */
export class Place {
  constructor(
    readonly x: f32,
    readonly y: f32,
    readonly z: f32,
    readonly yawRad: f32 = 0,
  ) {}

  static at(point: Vec3): Place {
    return new Place(point.x, point.y, point.z);
  }

  /** Null if the base has no such id. */
  static ofEntry(id: string): Place | null {
    const entry = catalogue.registryPointer(id);
    return entry === "" ? null : Place.at(catalogue.base().vector(`${entry}/position`));
  }

  get position(): Vec3 {
    return new Vec3(this.x, this.y, this.z);
  }

  /** As on a map, whatever the heights. */
  @inline distanceTo(x: f32, z: f32): f32 {
    return sqrt((x - this.x) * (x - this.x) + (z - this.z) * (z - this.z));
  }
}
