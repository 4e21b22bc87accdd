// Where a class's parts are, for wheels and for damage.
import { clamp, Document, limit, Value, Vec3 } from "modyard/sdk";

const LARGEST_M: f32 = 64;
/** For a wheel whose class leaves its mass to the physics. */
const USUAL_MASS_KG: f32 = 20;

/** A point in the class's frame. It can be kept between calls, which a `Vec3` cannot. */
export class Spot {
  readonly x: f32;
  readonly y: f32;
  readonly z: f32;

  constructor(point: Vec3) {
    this.x = limit(point.x, LARGEST_M);
    this.y = limit(point.y, LARGEST_M);
    this.z = limit(point.z, LARGEST_M);
  }

  @inline get point(): Vec3 {
    return new Vec3(this.x, this.y, this.z);
  }
}

export class Part {
  readonly name: string;
  readonly massKg: f32;
  /** Of its collider, in its own frame. */
  readonly centre: Spot;
  /** That of the first joint that holds it. */
  anchor: Spot;
  /** 0 if no force breaks that joint. */
  breakForceN: f32 = 0;

  constructor(
    readonly index: i32,
    part: Value,
  ) {
    const centre = new Spot(part.get("collider").get("offset").vector);
    this.name = part.get("name").text;
    this.massKg = clamp(part.get("mass").number(USUAL_MASS_KG), 0.1, 1e5);
    this.centre = centre;
    this.anchor = centre;
  }
}

const known = new Map<u32, Part[]>();

export function partNamed(parts: Part[], name: Value): Part | null {
  for (let index = 0; index < parts.length; index++) {
    if (name.is(parts[index].name)) return parts[index];
  }
  return null;
}

function readParts(vehicle: Document): Part[] {
  const given = vehicle.read("/parts");
  const parts: Part[] = [];
  for (let index = 0; index < given.length; index++) parts.push(new Part(index, given.at(index)));

  const chassis = vehicle.text("/components/vehicle/chassis");
  const joints = vehicle.read("/joints");
  for (let index = joints.length - 1; index >= 0; index--) {
    const joint = joints.at(index);
    const part = partNamed(parts, joint.get(joint.get("b").is(chassis) ? "a" : "b"));
    if (!part) continue;
    part.anchor = new Spot(joint.get("anchor").vector);
    part.breakForceN = joint.get("breakForce").number();
  }
  return parts;
}

export function partsOf(vehicle: Document): Part[] {
  if (known.has(vehicle.handle)) return known.get(vehicle.handle);
  const parts = readParts(vehicle);
  // A quarantined mod's documents read as empty, but only for a while.
  if (parts.length > 0) known.set(vehicle.handle, parts);
  return parts;
}
