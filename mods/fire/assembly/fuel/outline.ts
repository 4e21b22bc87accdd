import { ClassPart, Vec3 } from "modyard/sdk";

/** As many as `fire:blaze` has room for. */
export const MOST_SECTIONS: i32 = 6;
const SECTION_M: f32 = 1.7;

/** A class's bounding box, cut along its length into sections that each burn by themselves. */
export class Outline {
  sections: i32 = 1;
  widthM: f32 = 0.5;
  heightM: f32 = 0.5;
  private firstX: f32 = 0;
  private firstZ: f32 = 0;
  private baseY: f32 = 0;
  private strideX: f32 = 0;
  private strideZ: f32 = 0;

  /** The middle of the first section's base. A vehicle's first is its nose. */
  get first(): Vec3 {
    return new Vec3(this.firstX, this.baseY, this.firstZ);
  }

  /** From each section to the next. */
  get stride(): Vec3 {
    return new Vec3(this.strideX, 0, this.strideZ);
  }

  enclose(parts: ClassPart[]): void {
    if (parts.length === 0) return;
    const low = corner(parts, -0.5);
    const size = corner(parts, 0.5).subtract(low);
    const isAlongZ = size.z >= size.x;
    const lengthM = isAlongZ ? size.z : size.x;
    this.sections = min(ceil(lengthM / SECTION_M) as i32, MOST_SECTIONS);
    const strideM = lengthM / (this.sections as f32);
    this.widthM = isAlongZ ? size.x : size.z;
    this.heightM = size.y;
    this.strideX = isAlongZ ? 0 : strideM;
    this.strideZ = isAlongZ ? strideM : 0;
    this.firstX = low.x + (isAlongZ ? size.x : strideM) / 2;
    this.firstZ = low.z + (isAlongZ ? strideM : size.z) / 2;
    this.baseY = low.y;
  }
}

/** The lowest corner of all the parts for a `way` of -0.5, and the highest for 0.5. */
function corner(parts: ClassPart[], way: f32): Vec3 {
  let far = parts[0].centre.addScaled(parts[0].size, way);
  for (let index = 1; index < parts.length; index++) {
    const own = parts[index].centre.addScaled(parts[index].size, way);
    if (way < 0) far = new Vec3(min(far.x, own.x), min(far.y, own.y), min(far.z, own.z));
    else far = new Vec3(max(far.x, own.x), max(far.y, own.y), max(far.z, own.z));
  }
  return far;
}
