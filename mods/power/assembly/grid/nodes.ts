// The grid's things lie in one buffer, so that tens of thousands are no work for the collector.
import { Entity } from "modyard/sdk";
import { Role } from "./spec";

export const NO_DISTRICT: i32 = -1;

/** One thing that carries `powered`. */
@unmanaged
export class Node {
  entity!: Entity;
  role!: Role;
  drawW!: f32;
  supplyW!: f32;
  mainsPort!: i32;
  isFixed!: bool;
  /** A link reaches it, even if only one whose far end has gone. */
  isLinked!: bool;
  /** Its level comes from solving its network, and not straight from the mains. */
  isWired!: bool;
  isOnMains!: bool;
  isDistrict!: bool;
  /** Its class is yet to be read, so it stays as it is and passes nothing. */
  isIdle!: bool;
  /** Switched on, and neither broken nor tripped. */
  isWorking!: bool;
  /** Where it was when its `district` was last looked up. */
  x!: f32;
  z!: f32;
  /** The position of the node whose mains it is on. */
  district!: i32;
  level!: f32;
  pickupsW!: f32;

  // Joined nodes form a tree, whose root holds the figures of their whole network.
  parent!: Node;
  networkSupplyW!: f64;
  networkDemandW!: f64;
  networkMainsLevel!: f32;
  networkHasDistrict!: bool;

  @inline get conducts(): bool {
    return this.isWorking || this.role !== Role.Conductor;
  }

  /** Each search halves the path that it walks, so a long chain is soon flat. */
  @inline get root(): Node {
    let node: Node = this;
    while (node.parent !== node) {
      node.parent = node.parent.parent;
      node = node.parent;
    }
    return node;
  }
}

/** In the order of the query's rows. */
export class Nodes {
  private readonly buffer: ArrayBuffer;
  /** An open hash table of positions, each plus one. A `Map` takes far more fuel to fill. */
  private readonly slots: StaticArray<i32>;
  private readonly shift: i32;

  constructor(readonly length: i32) {
    this.buffer = new ArrayBuffer(length * STRIDE);
    const shift = clz(2 * length + 1);
    this.shift = shift;
    this.slots = new StaticArray<i32>(1 << (32 - shift));
  }

  @inline at(position: i32): Node {
    return changetype<Node>(changetype<usize>(this.buffer) + position * STRIDE);
  }

  @inline add(position: i32, entity: Entity): Node {
    const node = this.at(position);
    node.entity = entity;
    this.slots[this.slotFor(entity)] = position + 1;
    return node;
  }

  /** -1 if it is not one of them. */
  positionOf(entity: Entity): i32 {
    return this.slots[this.slotFor(entity)] - 1;
  }

  @inline private slotFor(entity: Entity): i32 {
    const slots = this.slots;
    let slot = ((entity.id * 0x9e3779b1) >>> this.shift) as i32;
    for (let held = unchecked(slots[slot]); held !== 0; held = unchecked(slots[slot])) {
      if (this.at(held - 1).entity === entity) break;
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}

/** A list with a fixed capacity. It costs less fuel than an `Array`, which must be ready to grow. */
export class NodeList {
  length: i32 = 0;
  private readonly items: StaticArray<Node>;

  constructor(capacity: i32) {
    this.items = new StaticArray<Node>(capacity);
  }

  @inline at(index: i32): Node {
    return unchecked(this.items[index]);
  }

  @inline push(node: Node): void {
    this.items[this.length++] = node;
  }
}

const STRIDE: i32 = ((offsetof<Node>() as i32) + 7) & ~7;
