import { Scratch } from "./boundary/scratch";

/**
 * A point or a direction in metres: x east, y up, z south. It never changes, and making one is no
 * work for the collector. One made in a system lasts until that system returns, so keep vectors in
 * components; one made in top-level code lasts for good.
 */
@final
@unmanaged
export class Vec3 {
  readonly x!: f32;
  readonly y!: f32;
  readonly z!: f32;

  constructor(x: f32, y: f32, z: f32) {
    return Vec3.inlined(x, y, z);
  }

  /** @internal The constructor without a call. TypeScript allows no `@inline` on a constructor. */
  @inline static inlined(x: f32, y: f32, z: f32): Vec3 {
    const address = Scratch.allocate(offsetof<Vec3>());
    store<f32>(address, x);
    store<f32>(address, y, 4);
    store<f32>(address, z, 8);
    return changetype<Vec3>(address);
  }

  /** The origin. */
  @inline static get ZERO(): Vec3 {
    return changetype<Vec3>(memory.data<f32>([0, 0, 0]));
  }

  /** Along +y. */
  @inline static get UP(): Vec3 {
    return changetype<Vec3>(memory.data<f32>([0, 1, 0]));
  }

  /** Along -y. */
  @inline static get DOWN(): Vec3 {
    return changetype<Vec3>(memory.data<f32>([0, -1, 0]));
  }

  /** Along +x, which is east. */
  @inline static get RIGHT(): Vec3 {
    return changetype<Vec3>(memory.data<f32>([1, 0, 0]));
  }

  /** The way that an unrotated thing faces, which is north. */
  @inline static get FORWARD(): Vec3 {
    return changetype<Vec3>(memory.data<f32>([0, 0, -1]));
  }

  /** Cheaper than `length`, for comparing. */
  @inline get lengthSquared(): f32 {
    return this.dot(this);
  }

  /** Its distance from the origin. */
  @inline get length(): f32 {
    return sqrt<f32>(this.lengthSquared);
  }

  /** `this + other`. */
  @inline add(other: Vec3): Vec3 {
    return Vec3.inlined(this.x + other.x, this.y + other.y, this.z + other.z);
  }

  /** `this - other`. */
  @inline subtract(other: Vec3): Vec3 {
    return Vec3.inlined(this.x - other.x, this.y - other.y, this.z - other.z);
  }

  /** `this * factor`. */
  @inline scale(factor: f32): Vec3 {
    return Vec3.inlined(this.x * factor, this.y * factor, this.z * factor);
  }

  /** `this + other * factor`, as in `position.addScaled(velocity, dt)`. */
  @inline addScaled(other: Vec3, factor: f32): Vec3 {
    return Vec3.inlined(
      this.x + other.x * factor,
      this.y + other.y * factor,
      this.z + other.z * factor,
    );
  }

  /** For two of length 1, the cosine of the angle between them. */
  @inline dot(other: Vec3): f32 {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  /** Right-handed: `RIGHT.cross(FORWARD)` is `UP`. */
  cross(other: Vec3): Vec3 {
    return Vec3.inlined(
      this.y * other.z - this.z * other.y,
      this.z * other.x - this.x * other.z,
      this.x * other.y - this.y * other.x,
    );
  }

  /** In a straight line. */
  @inline distanceTo(other: Vec3): f32 {
    const x = this.x - other.x;
    const y = this.y - other.y;
    const z = this.z - other.z;
    return sqrt<f32>(x * x + y * y + z * z);
  }

  /** The same direction with a length of 1. Zero stays zero, rather than becoming NaN. */
  normalised(): Vec3 {
    const length = this.length;
    return length > 0 ? Vec3.inlined(this.x / length, this.y / length, this.z / length) : Vec3.ZERO;
  }

  /** Shortened, if need be, to `maxLength`. */
  limit(maxLength: f32): Vec3 {
    const length = this.length;
    return length > maxLength ? this.scale(maxLength / length) : this;
  }

  /** This at 0, and `other` at 1. */
  lerp(other: Vec3, fraction: f32): Vec3 {
    return this.addScaled(other.subtract(this), fraction);
  }

  /** Exactly, number by number. `==` does the same. */
  equals(other: Vec3): bool {
    return this.x === other.x && this.y === other.y && this.z === other.z;
  }

  /** Without these, `==` and `===` would compare addresses. */
  @operator("==") static same(a: Vec3 | null, b: Vec3 | null): bool {
    return a && b ? a.equals(b) : !a && !b;
  }

  @operator("!=") static differ(a: Vec3 | null, b: Vec3 | null): bool {
    return !Vec3.same(a, b);
  }

  /** Such as "(0.0, 1.0, 0.0)". */
  toString(): string {
    return `(${this.x}, ${this.y}, ${this.z})`;
  }
}
