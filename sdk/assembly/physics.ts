import { laneAt, vectorAt } from "./boundary/lanes";
import { Scratch } from "./boundary/scratch";
import { RESULT, resultHandles, resultPointer } from "./boundary/transfer";
import { Document } from "./catalogue";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Vec3 } from "./vec3";

const RAY_LANES: i32 = 7;
const HIT_BYTES: i32 = 32;

/** One record's ids and numbers, for the calls that take them one at a time. */
const IDS: usize = memory.data(8, 4);
const LANES: usize = memory.data(4 * RAY_LANES, 4);

function storeVector(lanes: usize, index: i32, vector: Vec3): void {
  store<f32>(lanes + 4 * index, vector.x);
  store<f32>(lanes + 4 * index, vector.y, 4);
  store<f32>(lanes + 4 * index, vector.z, 8);
}

function storeRay(lanes: usize, origin: Vec3, direction: Vec3, maxM: f32): void {
  storeVector(lanes, 0, origin);
  storeVector(lanes, 3, direction);
  store<f32>(lanes, maxM, 24);
}

function storeTarget(ids: usize, entity: Entity, part: i32): void {
  store<u32>(ids, entity.id);
  store<i32>(ids, part, 4);
}

/** What a ray found. It lasts until the system returns. */
@unmanaged
export class RayHit {
  private ray!: usize;
  private answer!: usize;

  /** @internal */
  static of(ray: usize, answer: usize): RayHit {
    const hit = changetype<RayHit>(Scratch.allocate(offsetof<RayHit>()));
    hit.ray = ray;
    hit.answer = answer;
    return hit;
  }

  /** False for a miss. */
  get hit(): bool {
    return laneAt(this.answer, 0) >= 0;
  }

  /** For a miss, the ray's whole length. */
  get distanceM(): f32 {
    return this.hit ? laneAt(this.answer, 0) : laneAt(this.ray, 6);
  }

  /** For a miss, the ray's end. */
  get point(): Vec3 {
    return vectorAt(this.ray, 0).addScaled(vectorAt(this.ray, 3).normalised(), this.distanceM);
  }

  /** Out of the surface. */
  get normal(): Vec3 {
    return vectorAt(this.answer, 1);
  }

  /** The material's coefficient. */
  get friction(): f32 {
    return laneAt(this.answer, 4);
  }

  /** None for the base world. */
  get entity(): Entity {
    return changetype<Entity>(load<u32>(this.answer, 20));
  }

  /** A position in its class's `parts`. */
  get part(): i32 {
    return load<i32>(this.answer, 24);
  }

  /** Its `physmat`. Compare it with `catalogue.find(id)`. */
  get material(): Document {
    return changetype<Document>(load<u32>(this.answer, 28));
  }
}

/** Records waiting to go to the host together. It lasts until the system returns. */
@unmanaged
class Batch {
  protected count!: i32;
  private capacity!: i32;
  protected ids!: usize;
  protected lanes!: usize;

  /** @internal */
  static make<Kind extends Batch>(capacity: i32, idsEach: i32, lanesEach: i32): Kind {
    if (capacity < 0 || capacity > 0x100000) throw new RangeError("That batch is too large.");
    const batch = changetype<Kind>(Scratch.allocate(offsetof<Kind>()));
    batch.count = 0;
    batch.capacity = capacity;
    batch.ids = Scratch.allocate(4 * idsEach * capacity);
    batch.lanes = Scratch.allocate(4 * lanesEach * capacity);
    return batch;
  }

  /** How many have been added. */
  @inline get length(): i32 {
    return this.count;
  }

  protected take(): i32 {
    if (this.count === this.capacity) throw new RangeError("The batch is full.");
    return this.count++;
  }
}

/** Many rays for one call to the host: `add` each, `cast`, and then read them with `get`. */
@unmanaged
export class Rays extends Batch {
  private answers!: usize;
  /** @internal */
  answered!: i32;

  /** Gives the ray's number. */
  add(origin: Vec3, direction: Vec3, maxM: f32, ignore: Entity = Entity.NONE): i32 {
    const index = this.take();
    store<u32>(this.ids + 4 * index, ignore.id);
    storeRay(this.lanes + 4 * RAY_LANES * index, origin, direction, maxM);
    return index;
  }

  /** Casts all that have been added. */
  cast(): void {
    host.physicsRays(this.lanes, RAY_LANES * this.count, this.ids, this.count, RESULT);
    this.answers = resultPointer();
    this.answered = this.count;
  }

  /** By the number that `add` gave. */
  get(index: i32): RayHit {
    if ((index as u32) >= (this.answered as u32)) throw new RangeError("That ray was not cast.");
    return RayHit.of(this.lanes + 4 * RAY_LANES * index, this.answers + HIT_BYTES * index);
  }
}

/** Many off-centre impulses for one call to the host: `add` each, and then `apply`. */
@unmanaged
export class Pushes extends Batch {
  /** An impulse on one part, at a point in the world. */
  add(entity: Entity, impulseNs: Vec3, point: Vec3, part: i32 = 0): void {
    const index = this.take();
    storeTarget(this.ids + 8 * index, entity, part);
    storeVector(this.lanes, 6 * index, impulseNs);
    storeVector(this.lanes, 6 * index + 3, point);
  }

  /** It is empty afterwards. */
  apply(): void {
    host.physicsPushAt(this.ids, 2 * this.count, this.lanes, 6 * this.count);
    this.count = 0;
  }
}

/** Queries need `physics.query`, and impulses `physics.force`. An impulse is a force times `dt`. */
export namespace physics {
  /** The nearest thing along a ray. It passes through `ignore`, and any entity it starts inside. */
  export function ray(
    origin: Vec3,
    direction: Vec3,
    maxM: f32,
    ignore: Entity = Entity.NONE,
  ): RayHit {
    const lanes = Scratch.allocate(4 * RAY_LANES);
    storeRay(lanes, origin, direction, maxM);
    store<u32>(IDS, ignore.id);
    host.physicsRays(lanes, RAY_LANES, IDS, 1, RESULT);
    return RayHit.of(lanes, resultPointer());
  }

  /** An empty batch, with room for so many rays. */
  export function rays(capacity: i32): Rays {
    const batch = Batch.make<Rays>(capacity, 1, RAY_LANES);
    batch.answered = 0;
    return batch;
  }

  /** The entities that have a part within a sphere. */
  export function overlaps(centre: Vec3, radiusM: f32): Entity[] {
    host.physicsOverlaps(centre.x, centre.y, centre.z, radiusM, RESULT);
    return resultHandles<Entity>();
  }

  /** An impulse of `direction` times `amountNs` on the whole entity, which does not turn it. */
  export function push(entity: Entity, direction: Vec3, amountNs: f32 = 1): void {
    store<u32>(IDS, entity.id);
    storeVector(LANES, 0, direction.scale(amountNs));
    host.physicsPush(IDS, 1, LANES, 3);
  }

  /** An impulse on one part, at a point in the world. */
  export function pushAt(entity: Entity, impulseNs: Vec3, point: Vec3, part: i32 = 0): void {
    storeTarget(IDS, entity, part);
    storeVector(LANES, 0, impulseNs);
    storeVector(LANES, 3, point);
    host.physicsPushAt(IDS, 2, LANES, 6);
  }

  /** An empty batch, with room for so many impulses. */
  export function pushes(capacity: i32): Pushes {
    return Batch.make<Pushes>(capacity, 2, 6);
  }

  /** An angular impulse on one part: a torque about the world's axes, times `dt`. */
  export function twist(entity: Entity, impulseNms: Vec3, part: i32 = 0): void {
    storeTarget(IDS, entity, part);
    storeVector(LANES, 0, impulseNms);
    host.physicsTwist(IDS, 2, LANES, 3);
  }

  /** Pushing what this is false for is a fault, unless it has gone. */
  export function mayPush(entity: Entity): bool {
    return host.physicsMayPush(entity.id);
  }
}
