// What a class displaces: as its `systems.buoyancy` says, or else what its colliders enclose.
import { catalogue, clamp, Document, Value, Vec3 } from "modyard/sdk";

const SMALLEST_M3: f32 = 1e-6;
const LARGEST_M3: f32 = 1e6;
const FURTHEST_M: f32 = 100;
const SHORTEST_M: f32 = 0.01;
/** The rest count as solid, and of the same material as these. */
const MOST_PARTS: i32 = 16;
/** For what carries `fill`, but does not say how fast it floods. */
const FLOODS_IN_S: f32 = 40;
/** One in each eighth of its box. */
const CORNERS: i32 = 8;

/** The box that has a body's mass and inertia. */
export function sizeOf(inertia: Vec3, massKg: f32): Vec3 {
  const sum = inertia.x + inertia.y + inertia.z;
  return new Vec3(
    sideOf(sum - 2 * inertia.x, massKg),
    sideOf(sum - 2 * inertia.y, massKg),
    sideOf(sum - 2 * inertia.z, massKg),
  );
}

function sideOf(kgM2: f32, massKg: f32): f32 {
  return Mathf.sqrt(max<f32>((6 * kgM2) / massKg, SHORTEST_M * SHORTEST_M));
}

/** 0 for a mesh, which only the physics can measure. */
function enclosedM3(collider: Value): f32 {
  const shape = collider.get("shape");
  const dims = collider.get("dims").vector;
  const width = clamp(dims.x, SHORTEST_M, 64);
  const height = clamp(dims.y, SHORTEST_M, 64);
  if (shape.is("box")) return width * height * clamp(dims.z, SHORTEST_M, 64);
  const ballM3: f32 = (Mathf.PI * width * width * width * 4) / 3;
  if (shape.is("sphere")) return ballM3;
  if (!shape.is("capsule")) return 0;
  return ballM3 + Mathf.PI * width * width * max<f32>(height - 2 * width, 0);
}

function densityOf(part: Value): f32 {
  const named = part.get("physmat");
  const id = named.exists ? named.text : catalogue.find(part.get("surf").text).text("/physmat");
  return clamp(catalogue.find(id).number("/densityKgM3", 1000), 0.01, 100_000);
}

export class Hull {
  readonly isBoat: bool;
  /** Only the first part can be turned, so a loose-jointed thing is turned more gently. */
  twistShare: f32 = 1;

  private readonly given: Float32Array;
  private readonly givenM3: f32;
  private readonly givenM3s: f32;
  private readonly carriesFill: bool;
  /** It is one mesh of a given mass, and so may be hollow. */
  private isShell: bool = false;
  // Of the parts whose size is known.
  private measuredM3: f32 = 0;
  private measuredKg: f32 = 0;
  private densityKgM3: f32 = 1000;

  constructor(entityClass: Document) {
    this.isBoat = entityClass.has("/components/boat_vehicle");
    this.carriesFill = entityClass.has("/components/fill");
    this.given = entityClass.numbers("/systems/buoyancy/pontoons");
    this.givenM3 = entityClass.number("/systems/buoyancy/volumeM3");
    this.givenM3s = min(entityClass.number("/systems/buoyancy/fillM3s", -1), LARGEST_M3);
    this.weighParts(entityClass);
  }

  get pontoons(): i32 {
    return this.given.length > 0 ? this.given.length / 3 : CORNERS;
  }

  get canFlood(): bool {
    return this.carriesFill && this.givenM3s !== 0;
  }

  /** The share of the room inside it that floods in a second. */
  fillPerS(volumeM3: f32, massKg: f32): f32 {
    const roomM3 = max(volumeM3 - this.solidM3(massKg), SMALLEST_M3);
    return this.givenM3s >= 0 ? this.givenM3s / roomM3 : 1 / FLOODS_IN_S;
  }

  volumeM3(massKg: f32, size: Vec3): f32 {
    let volumeM3 = this.measuredM3 + max<f32>(massKg - this.measuredKg, 0) / this.densityKgM3;
    if (this.isShell) volumeM3 = size.x * size.y * size.z;
    return clamp(this.givenM3 > 0 ? this.givenM3 : volumeM3, SMALLEST_M3, LARGEST_M3);
  }

  /** What it still displaces when it is flooded. */
  solidM3(massKg: f32): f32 {
    return massKg / this.densityKgM3;
  }

  /** From its centre of mass, in its own frame. */
  pontoon(index: i32, centre: Vec3, size: Vec3): Vec3 {
    const given = this.given;
    if (given.length > 0) {
      const at = new Vec3(given[3 * index], given[3 * index + 1], given[3 * index + 2]);
      return at.subtract(centre).limit(FURTHEST_M);
    }
    return new Vec3(
      (index & 1 ? size.x : -size.x) / 4,
      (index & 2 ? size.y : -size.y) / 4,
      (index & 4 ? size.z : -size.z) / 4,
    );
  }

  /** From a pontoon's bottom to its top, where `up` is in the thing's frame. A given one is a cube. */
  pontoonHeightM(volumeM3: f32, size: Vec3, up: Vec3): f32 {
    if (this.given.length > 0) return Mathf.cbrt(volumeM3 / (this.pontoons as f32));
    return new Vec3(size.x * up.x, size.y * up.y, size.z * up.z).length / 2;
  }

  private weighParts(entityClass: Document): void {
    const parts = entityClass.lengthOf("/parts");
    let allKg: f32 = 0;
    let solidM3: f32 = 0;
    let firstKg: f32 = 0;
    for (let index = 0; index < min(parts, MOST_PARTS); index++) {
      const part = entityClass.read(`/parts/${index}`);
      const density = densityOf(part);
      const volumeM3 = enclosedM3(part.get("collider"));
      const massKg = clamp(part.get("mass").number(volumeM3 * density), 0.01, 1e6);
      this.isShell = parts === 1 && volumeM3 === 0 && part.get("mass").exists;
      this.measuredM3 += volumeM3;
      if (volumeM3 > 0) this.measuredKg += massKg;
      if (index === 0) firstKg = massKg;
      allKg += massKg;
      solidM3 += massKg / density;
    }
    if (parts === 0) return;
    this.densityKgM3 = allKg / solidM3;
    if (!entityClass.flag("/fused")) this.twistShare = (firstKg / allKg) * (firstKg / allKg);
  }
}

const hulls = new Map<u32, Hull>();

export function isKnown(entityClass: Document): bool {
  return hulls.has(entityClass.handle);
}

export function hullOf(entityClass: Document): Hull {
  if (isKnown(entityClass)) return hulls.get(entityClass.handle);
  const hull = new Hull(entityClass);
  // A quarantined mod's documents read as empty, but only for a while.
  if (entityClass.has("/parts")) hulls.set(entityClass.handle, hull);
  return hull;
}
