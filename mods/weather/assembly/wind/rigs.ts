import { Document, Value, Vec3 } from "modyard/sdk";

const MOST_DRAG_AREA_M2: f32 = 10_000;

/** A class's `systems.sail`, and the part that it is on. */
export class Rig {
  dragAreaM2: f32 = 0;
  part: i32 = 0;
  /** Of a part that the class names for the sail, such as a flag on its pole. Otherwise 0. */
  partKg: f32 = 0;
  private x: f32 = 0;
  private y: f32 = 0;
  private z: f32 = 0;

  constructor(sail: Value, parts: Value) {
    const dragAreaM2 = sail.get("areaM2").number() * sail.get("drag").number();
    this.dragAreaM2 = min(dragAreaM2, MOST_DRAG_AREA_M2);
    const attach = sail.get("attach").text;
    for (let index = 0; index < parts.length; index++) {
      if (!parts.at(index).get("name").is(attach)) continue;
      this.part = index;
      this.partKg = parts.at(index).get("mass").number();
    }
    const collider = parts.at(this.part).get("collider");
    const middle = collider.get("offset").vector;
    this.x = middle.x;
    // The wind is stronger higher up, so it pushes two thirds of the way up.
    this.y = middle.y + collider.get("dims").at(1).number() / 6;
    this.z = middle.z;
  }

  get centre(): Vec3 {
    return new Vec3(this.x, this.y, this.z);
  }
}

const rigs = new Map<u32, Rig>();

export function isKnown(entityClass: Document): bool {
  return rigs.has(entityClass.handle);
}

export function rigOf(entityClass: Document): Rig {
  if (isKnown(entityClass)) return rigs.get(entityClass.handle);
  const sail = entityClass.read("/systems/sail");
  const rig = new Rig(sail, entityClass.read("/parts"));
  // A quarantined mod's documents read as empty, but only for a while.
  if (sail.exists) rigs.set(entityClass.handle, rig);
  return rig;
}
