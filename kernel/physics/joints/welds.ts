import { putIn, takeFrom } from "../../collections/sets-by-key.ts";
import type { EntryOf } from "../../formats/documents.ts";
import { joinsOf } from "../../overlays/anchoring.ts";
import { byMergeOrder, type Change } from "../../overlays/change.ts";
import { add, lengthOf, NO_ROTATION, relativeTo, scale, subtract } from "../../space/pose.ts";
import type { Assembly } from "../bodies/assembly.ts";
import type { Part } from "../bodies/part.ts";
import type { Constraint } from "../engine/joints.ts";
import { MAX_STATIC_SIZE_M } from "../limits.ts";
import type { Physics } from "../physics.ts";
import { FIRST_WELD, type Link, type LinkPlan } from "./link.ts";

interface Weld {
  order: number;
  origin: Change;
  entry: EntryOf<"weld">;
  /** Undefined stands for the world. */
  ends: readonly [Part, Part | undefined];
}

/** Each one past this would add to the solver's work without making anything firmer. */
const MAX_LINKS_PER_PART = 64;

function linkOf({ order, ends }: Weld): Link | undefined {
  return ends[0].links.find((link) => link.order === order);
}

/** An order that does not depend on when each was edited. */
function inMergeOrder(welds: Iterable<Weld>): Weld[] {
  return [...welds].sort((a, b) => byMergeOrder(a.origin, b.origin));
}

/** Fixes the ends as they now stand. */
function constraintOf([a, b]: Weld["ends"]): Constraint {
  const position = b?.isDynamic ? scale(add(a.centre, b.centre), 0.5) : a.centre;
  const seam = { position: a.isDynamic ? position : (b as Part).centre, rotation: NO_ROTATION };
  const frames = [relativeTo(a.pose, seam), b ? relativeTo(b.pose, seam) : seam] as const;
  return { type: "fixed", frames, limits: [] };
}

function canHold([a, b]: Weld["ends"]): boolean {
  const hasRoom = (part: Part): boolean =>
    part.isInEngine && (!part.isDynamic || part.links.length < MAX_LINKS_PER_PART);
  if (!b) return a.isDynamic && hasRoom(a);
  const isNear = lengthOf(subtract(a.centre, b.centre)) <= MAX_STATIC_SIZE_M;
  return a !== b && isNear && (a.isDynamic || b.isDynamic) && hasRoom(a) && hasRoom(b);
}

/** Keeps the engine's welds in step with the layers. */
export class Welds {
  /** By `order`. One stays broken for as long as its entry is in force. */
  readonly broken = new Set<number>();
  readonly #physics: Physics;
  #wanted = new Map<number, Weld>();
  #byEntity = new Map<number, Set<Weld>>();
  /** The joins that confined edits have come near since the engine last followed. */
  readonly #edited = new Set<Change>();
  #layersVersion = -1;

  constructor(physics: Physics) {
    this.#physics = physics;
  }

  /** Those that are in the engine. */
  get links(): Link[] {
    return inMergeOrder(this.#wanted.values()).flatMap((weld) => linkOf(weld) ?? []);
  }

  /** False while there is nothing to keep in step, as in a world without bodies. */
  get isNeeded(): boolean {
    return this.#physics.assemblies.byEntity.size > 0 || this.broken.size > 0;
  }

  /** For an edit that changes only these instance ids, so that other welds need no second look. */
  confineTo(iids: readonly string[], edit: () => void): void {
    const { layers } = this.#physics.state;
    const isInStep = this.isNeeded && layers.version === this.#layersVersion;
    const before = iids.flatMap((iid) => layers.joinsAt(iid));
    edit();
    if (!isInStep) return;
    this.#layersVersion = layers.version;
    const after = iids.flatMap((iid) => layers.joinsAt(iid));
    for (const change of [...before, ...after]) this.#edited.add(change);
  }

  followLayers(): void {
    if (this.#physics.state.layers.version !== this.#layersVersion) {
      const before = this.#wanted;
      this.survey();
      this.#follow(before, [...this.broken], this.#wanted.values());
    } else if (this.#edited.size > 0) this.#followEdits();
  }

  /** Finds the welds that are in force, and changes nothing in the engine. */
  survey(): void {
    const { layers } = this.#physics.state;
    this.#layersVersion = layers.version;
    this.#wanted = new Map();
    this.#byEntity = new Map();
    this.#edited.clear();
    this.#want(layers.joins);
  }

  /** For one that has just entered the engine. */
  attachTo({ entity }: Assembly): void {
    for (const weld of this.#weldsOn(entity)) this.#attach(weld);
  }

  countBrokenOn(entity: number): number {
    return this.#weldsOn(entity).filter(({ order }) => this.broken.has(order)).length;
  }

  isWanted(order: number): boolean {
    return this.#wanted.has(order);
  }

  planOf(order: number, constraint: Constraint): LinkPlan {
    const { ends, entry } = this.#wanted.get(order) as Weld;
    return {
      ends,
      constraint,
      order,
      breakForce: entry.breakForce,
      breakTorque: entry.breakTorque,
    };
  }

  #weldsOn(entity: number): Weld[] {
    return inMergeOrder(this.#byEntity.get(entity) ?? []);
  }

  #want(joins: readonly Change[]): Weld[] {
    return joinsOf(this.#physics.state.layers, joins).flatMap(({ origin, entry }) => {
      if (entry.op !== "weld") return [];
      const a = this.#partOf(entry.a, entry.partA);
      const b = this.#partOf(entry.b, entry.partB);
      if (!a || (!b && entry.b !== "@world")) return [];
      const weld: Weld = { order: FIRST_WELD + origin.serial, origin, entry, ends: [a, b] };
      this.#wanted.set(weld.order, weld);
      for (const part of weld.ends) if (part) putIn(this.#byEntity, part.entity, weld);
      return weld;
    });
  }

  #followEdits(): void {
    const edited = [...this.#edited].sort(byMergeOrder);
    this.#edited.clear();
    const orders = edited.map(({ serial }) => FIRST_WELD + serial);
    const before = new Map<number, Weld>();
    for (const weld of orders.flatMap((order) => this.#wanted.get(order) ?? [])) {
      before.set(weld.order, weld);
      this.#wanted.delete(weld.order);
      for (const part of weld.ends) if (part) takeFrom(this.#byEntity, part.entity, weld);
    }
    this.#follow(before, orders, this.#want(edited));
  }

  /** Of `mayBeBroken`, those that are no longer the same weld are forgotten. */
  #follow(before: Map<number, Weld>, mayBeBroken: number[], after: Iterable<Weld>): void {
    const isKept = (order: number): boolean => {
      const [was, now] = [before.get(order), this.#wanted.get(order)];
      return !!was && !!now && was.ends.every((part, end) => part === now.ends[end]);
    };
    for (const weld of before.values()) {
      const link = linkOf(weld);
      if (link && !isKept(weld.order)) this.#physics.scene.unlink(link);
    }
    for (const order of mayBeBroken) if (!isKept(order)) this.broken.delete(order);
    for (const weld of after) this.#attach(weld);
  }

  #attach(weld: Weld): void {
    if (this.broken.has(weld.order) || linkOf(weld) || !canHold(weld.ends)) return;
    this.#physics.scene.link(this.planOf(weld.order, constraintOf(weld.ends)));
  }

  #partOf(iid: string, name: string | undefined): Part | undefined {
    const { state, assemblies } = this.#physics;
    const instance = state.instances.withId(iid);
    const parts = (instance && assemblies.byEntity.get(instance.entity)?.parts) ?? [];
    return name === undefined ? parts[0] : parts.find(({ plan }) => plan.name === name)?.carrier;
  }
}
