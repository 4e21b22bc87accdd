// Where a class's parts are, for wheels and for damage.
import { catalogue, Document, Entity, Vec3 } from "modyard/sdk";
import { limit } from "../maths";

const LARGEST_M: f32 = 64;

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
  /** That of the first joint that names it. */
  anchor: Spot = new Spot(Vec3.ZERO);
  /** 0 if no force breaks that joint. */
  breakForceN: f32 = 0;
  isJoined: bool = false;

  constructor(
    readonly name: string,
    readonly index: i32,
  ) {}
}

const known = new Map<u32, Part[]>();

function named(parts: Part[], name: string): Part | null {
  for (let index = 0; index < parts.length; index++) {
    if (parts[index].name === name) return parts[index];
  }
  return null;
}

export function partNamed(vehicle: Document, name: string): Part {
  const part = named(partsOfClass(vehicle), name);
  return part ? part : new Part(name, 0);
}

function readParts(vehicle: Document): Part[] {
  const parts: Part[] = [];
  const count = vehicle.lengthOf("/parts");
  for (let index = 0; index < count; index++) {
    parts.push(new Part(vehicle.text(`/parts/${index}/name`), index));
  }
  const chassis = vehicle.text("/components/vehicle/chassis");
  for (let index = vehicle.lengthOf("/joints") - 1; index >= 0; index--) {
    const joint = `/joints/${index}`;
    const second = vehicle.text(`${joint}/b`);
    const part = named(parts, second === chassis ? vehicle.text(`${joint}/a`) : second);
    if (!part) continue;
    part.anchor = new Spot(vehicle.vector(`${joint}/anchor`));
    part.breakForceN = vehicle.number(`${joint}/breakForce`);
    part.isJoined = true;
  }
  return parts;
}

function partsOfClass(vehicle: Document): Part[] {
  if (known.has(vehicle.handle)) return known.get(vehicle.handle);
  const parts = readParts(vehicle);
  // A quarantined mod's documents read as empty, but only for a while.
  if (parts.length > 0) known.set(vehicle.handle, parts);
  return parts;
}

export function partsOf(entity: Entity): Part[] {
  return partsOfClass(catalogue.classOf(entity));
}
