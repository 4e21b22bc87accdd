import { Scratch } from "./boundary/scratch";
import { Vec3 } from "./vec3";

/** Past this cosine, two rotations are so close that a straight line serves for the arc. */
const NEARLY_PARALLEL: f32 = 0.9995;

/** A rotation, as a quaternion of unit length. It never changes, and lasts as a `Vec3` does. */
@final
@unmanaged
export class Quat {
  readonly x!: f32;
  readonly y!: f32;
  readonly z!: f32;
  readonly w!: f32;

  /** It is not normalised for you. `around` and `facing` are easier. */
  constructor(x: f32, y: f32, z: f32, w: f32) {
    const address = Scratch.allocate(offsetof<Quat>());
    store<f32>(address, x);
    store<f32>(address, y, 4);
    store<f32>(address, z, 8);
    store<f32>(address, w, 12);
    return changetype<Quat>(address);
  }

  /** No rotation. */
  @inline static get IDENTITY(): Quat {
    return changetype<Quat>(memory.data<f32>([0, 0, 0, 1]));
  }

  /** Anticlockwise, seen from the tip of `axis`. */
  static around(axis: Vec3, angleRad: f32): Quat {
    const part = axis.normalised().scale(Mathf.sin(angleRad / 2));
    return new Quat(part.x, part.y, part.z, Mathf.cos(angleRad / 2)).normalised();
  }

  /** Turns `Vec3.FORWARD` to `direction`, without rolling. */
  static facing(direction: Vec3): Quat {
    const level = Mathf.hypot(direction.x, direction.z);
    const yawRad: f32 = level > 0 ? Mathf.atan2(-direction.x, -direction.z) : 0;
    const pitchRad = Mathf.atan2(direction.y, level);
    return Quat.around(Vec3.UP, yawRad).multiply(Quat.around(Vec3.RIGHT, pitchRad));
  }

  /** `other`, then this. It is normalised, so that rounding cannot build up tick after tick. */
  multiply(other: Quat): Quat {
    return new Quat(
      this.w * other.x + this.x * other.w + this.y * other.z - this.z * other.y,
      this.w * other.y - this.x * other.z + this.y * other.w + this.z * other.x,
      this.w * other.z + this.x * other.y - this.y * other.x + this.z * other.w,
      this.w * other.w - this.x * other.x - this.y * other.y - this.z * other.z,
    ).normalised();
  }

  /** The rotation that undoes this. */
  inverse(): Quat {
    return new Quat(-this.x, -this.y, -this.z, this.w);
  }

  /** From a thing's frame to the world's, if this is its rotation. */
  rotate(vector: Vec3): Vec3 {
    // Twice the cross product of its axis and the vector, kept as numbers to make only one `Vec3`.
    const x: f32 = 2 * (this.y * vector.z - this.z * vector.y);
    const y: f32 = 2 * (this.z * vector.x - this.x * vector.z);
    const z: f32 = 2 * (this.x * vector.y - this.y * vector.x);
    return Vec3.inlined(
      vector.x + x * this.w + (this.y * z - this.z * y),
      vector.y + y * this.w + (this.z * x - this.x * z),
      vector.z + z * this.w + (this.x * y - this.y * x),
    );
  }

  /** 1 or -1 for the same rotation. */
  dot(other: Quat): f32 {
    return this.x * other.x + this.y * other.y + this.z * other.z + this.w * other.w;
  }

  /** Zero becomes the identity. */
  normalised(): Quat {
    const length = Mathf.sqrt(this.dot(this));
    if (length === 0) return Quat.IDENTITY;
    return new Quat(this.x / length, this.y / length, this.z / length, this.w / length);
  }

  /** This at 0 and `other` at 1, by the shorter way, at a steady rate. */
  slerp(other: Quat, fraction: f32): Quat {
    const cosine = this.dot(other);
    let from: f32 = 1 - fraction;
    let to = fraction;
    if (Mathf.abs(cosine) < NEARLY_PARALLEL) {
      const angleRad = Mathf.acos(Mathf.abs(cosine));
      from = Mathf.sin(from * angleRad);
      to = Mathf.sin(to * angleRad);
    }
    if (cosine < 0) to = -to;
    return new Quat(
      this.x * from + other.x * to,
      this.y * from + other.y * to,
      this.z * from + other.z * to,
      this.w * from + other.w * to,
    ).normalised();
  }

  /** Exactly, number by number. `==` does the same. */
  equals(other: Quat): bool {
    return this.x === other.x && this.y === other.y && this.z === other.z && this.w === other.w;
  }

  /** Without these, `==` and `===` would compare addresses. */
  @operator("==") static same(a: Quat | null, b: Quat | null): bool {
    return a && b ? a.equals(b) : !a && !b;
  }

  @operator("!=") static differ(a: Quat | null, b: Quat | null): bool {
    return !Quat.same(a, b);
  }

  /** Such as "(0.0, 0.0, 0.0, 1.0)". */
  toString(): string {
    return `(${this.x}, ${this.y}, ${this.z}, ${this.w})`;
  }
}
