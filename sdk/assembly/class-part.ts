import { Scratch } from "./boundary/scratch";
import { catalogue, Document } from "./catalogue";
import { clamp } from "./maths";
import { Quat } from "./quat";
import { Value } from "./value";
import { Vec3 } from "./vec3";

const MOST_PARTS: i32 = 32;
const MOST_M: f32 = 256;
/** For a part whose shape is in a mesh, and whose mass is not given either. */
const GUESSED_SIDE_M: f32 = 0.5;
/** The share of its bounding box that such a part is taken to fill. */
const GUESSED_FILL: f32 = 0.1;

/**
 * What one of a class's parts is made of, and about how large it is, within the limits of the
 * physics. It lasts as a `Vec3` does. Needs `catalogue.read`.
 */
@unmanaged
export class ClassPart {
  /** Its `physmat`, or else its surface's. Without either it reads as empty. */
  material!: Document;
  /** As stated, or else from its material's density. */
  massKg!: f32;
  /** Of its collider's bounding box, along the class's axes. */
  centre!: Vec3;
  /** Of that box. For a collider in a mesh it is guessed from the mass. */
  size!: Vec3;
  /** Of the collider's own bounding box. */
  surfaceM2!: f32;
}

/** A class's first 32 parts. It can take 500,000 fuel, so keep what you work out from them. */
export function partsOfClass(entityClass: Document): ClassPart[] {
  const written = entityClass.read("/parts");
  const parts = new Array<ClassPart>(min(written.length, MOST_PARTS));
  for (let index = 0; index < parts.length; index++) parts[index] = measure(written.at(index));
  return parts;
}

function measure(written: Value): ClassPart {
  const part = changetype<ClassPart>(Scratch.allocate(offsetof<ClassPart>()));
  const collider = written.get("collider");
  part.material = materialOf(written);
  const densityKgM3 = clamp(part.material.number("/densityKgM3", 1000), 1, 30_000);
  const statedKg = min<f32>(written.get("mass").number(), 1e6);
  const box = boxOf(collider, statedKg / densityKgM3);
  const filledM3 = fillOf(collider.get("shape")) * box.x * box.y * box.z;
  part.massKg = clamp(statedKg > 0 ? statedKg : filledM3 * densityKgM3, 0.01, 1e6);
  part.centre = within(collider.get("offset").vector, -MOST_M);
  part.size = turned(box, collider.get("rot"));
  part.surfaceM2 = 2 * (box.x * box.y + box.y * box.z + box.z * box.x);
  return part;
}

function materialOf(part: Value): Document {
  let id = part.get("physmat").text;
  const surface = part.get("surf").text;
  if (id === "" && surface !== "") id = catalogue.find(surface).text("/physmat");
  return id === "" ? changetype<Document>(0) : catalogue.find(id);
}

function boxOf(collider: Value, volumeM3: f32): Vec3 {
  const shape = collider.get("shape");
  const dims = collider.get("dims").vector;
  if (shape.is("box")) return within(dims, 0.01);
  if (shape.is("sphere")) return within(new Vec3(2 * dims.x, 2 * dims.x, 2 * dims.x), 0.01);
  if (shape.is("capsule")) return within(new Vec3(2 * dims.x, dims.y, 2 * dims.x), 0.01);
  const sideM = volumeM3 > 0 ? Mathf.cbrt(volumeM3 / GUESSED_FILL) : GUESSED_SIDE_M;
  return within(new Vec3(sideM, sideM, sideM), 0.01);
}

function fillOf(shape: Value): f32 {
  if (shape.is("box")) return 1;
  return shape.is("sphere") || shape.is("capsule") ? Mathf.PI / 6 : GUESSED_FILL;
}

function turned(box: Vec3, rot: Value): Vec3 {
  if (!rot.exists) return box;
  const axis = rot.vector;
  const turn = new Quat(axis.x, axis.y, axis.z, rot.at(3).number());
  const x = turn.rotate(new Vec3(box.x, 0, 0));
  const y = turn.rotate(new Vec3(0, box.y, 0));
  const z = turn.rotate(new Vec3(0, 0, box.z));
  return new Vec3(
    abs(x.x) + abs(y.x) + abs(z.x),
    abs(x.y) + abs(y.y) + abs(z.y),
    abs(x.z) + abs(y.z) + abs(z.z),
  );
}

function within(metres: Vec3, leastM: f32): Vec3 {
  const x = clamp(metres.x, leastM, MOST_M);
  return new Vec3(x, clamp(metres.y, leastM, MOST_M), clamp(metres.z, leastM, MOST_M));
}
