import type { EntryOf } from "../../formats/documents.ts";
import { joinsOf } from "../../overlays/anchoring.ts";
import { add, lengthOf, NO_ROTATION, relativeTo, scale, subtract } from "../../space/pose.ts";
import type { Assembly } from "../bodies/assembly.ts";
import type { Part } from "../bodies/part.ts";
import type { Constraint } from "../engine/joints.ts";
import { MAX_STATIC_SIZE_M } from "../limits.ts";
import type { Physics } from "../physics.ts";
import { FIRST_WELD, type Link, type LinkPlan } from "./link.ts";

interface Weld {
  order: number;
  entry: EntryOf<"weld">;
  /** Undefined stands for the world. */
  ends: readonly [Part, Part | undefined];
}

/** Each one past this would add to the solver's work without making anything firmer. */
const MAX_LINKS_PER_PART = 64;

function linkOf({ order, ends }: Weld): Link | undefined {
  return ends[0].links.find((link) => link.order === order);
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
  #byEntity = new Map<number, Weld[]>();
  #layersVersion = -1;
  #wasPreviewing = false;

  constructor(physics: Physics) {
    this.#physics = physics;
  }

  /** Those that are in the engine. */
  get links(): Link[] {
    return [...this.#wanted.values()].flatMap((weld) => linkOf(weld) ?? []);
  }

  /** False while there is nothing to keep in step, as in a world without bodies. */
  get isNeeded(): boolean {
    return this.#physics.assemblies.byEntity.size > 0 || this.broken.size > 0;
  }

  followLayers(): void {
    const { version, previewing } = this.#physics.state.layers;
    if (version === this.#layersVersion && previewing === this.#wasPreviewing) return;
    const before = this.#wanted;
    this.survey();
    const isKept = (order: number): boolean => {
      const [was, now] = [before.get(order), this.#wanted.get(order)];
      return !!was && !!now && was.ends.every((part, end) => part === now.ends[end]);
    };
    for (const weld of before.values()) {
      const link = linkOf(weld);
      if (link && !isKept(weld.order)) this.#physics.scene.unlink(link);
    }
    for (const order of this.broken) if (!isKept(order)) this.broken.delete(order);
    for (const weld of this.#wanted.values()) this.#attach(weld);
  }

  /** Finds the welds that are in force, and changes nothing in the engine. */
  survey(): void {
    const { layers } = this.#physics.state;
    this.#layersVersion = layers.version;
    this.#wasPreviewing = layers.previewing;
    this.#wanted = new Map();
    this.#byEntity = new Map();
    for (const { origin, entry } of joinsOf(layers)) {
      if (entry.op !== "weld") continue;
      const a = this.#partOf(entry.a, entry.partA);
      const b = this.#partOf(entry.b, entry.partB);
      if (!a || (!b && entry.b !== "@world")) continue;
      const weld: Weld = { order: FIRST_WELD + origin.serial, entry, ends: [a, b] };
      this.#wanted.set(weld.order, weld);
      for (const { entity } of b ? [a, b] : [a]) {
        if (!this.#byEntity.has(entity)) this.#byEntity.set(entity, []);
        this.#byEntity.get(entity)?.push(weld);
      }
    }
  }

  /** For one that has just entered the engine. */
  attachTo({ entity }: Assembly): void {
    for (const weld of this.#byEntity.get(entity) ?? []) this.#attach(weld);
  }

  countBrokenOn(entity: number): number {
    return this.#byEntity.get(entity)?.filter(({ order }) => this.broken.has(order)).length ?? 0;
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
