import { NO_ENTITY } from "../../entities/entity-store.ts";
import type { Group } from "../../entities/group.ts";
import type { Mod } from "../../mod/mod.ts";
import { TICKS_PER_SECOND } from "../../schedule/system.ts";
import { add, compose, type Pose, relativeTo, scale, type Vec3 } from "../../space/pose.ts";
import type { Pool } from "../limits.ts";
import type { Blueprint } from "../plans/blueprint.ts";
import { fuse, inertiaOf } from "../plans/fusion.ts";
import { Part } from "./part.ts";

/**
 * Only one that is `present` has bodies in the engine. It is `waiting` until there is room for it,
 * `stowed` while a player carries it, and `lost` once it has left the world.
 */
export type Presence = "present" | "waiting" | "stowed" | "lost";

/** Long enough for a thrown thing to land. */
const BLAME_TICKS = 5 * TICKS_PER_SECOND;

/** One entity's parts. */
export class Assembly {
  readonly entity: number;
  readonly group: Group;
  readonly blueprint: Blueprint;
  readonly pool: Pool;
  readonly parts: Part[];
  presence: Presence = "waiting";
  /** The class's frame as the world holds it: where its joints to `@world` are fixed. */
  home: Pose;
  /** Positions in the blueprint's `joints`. */
  brokenJoints: readonly number[] = [];
  /** The player who last set it moving, and when. */
  instigator = NO_ENTITY;
  instigatedAt = 0;

  /** Its row in its group, as of that version of the group. */
  row = -1;
  rowVersion = -1;
  /** It has moved since the client was last told. */
  isUnseen = false;

  constructor(entity: number, group: Group, blueprint: Blueprint, pool: Pool, pose: Pose) {
    this.entity = entity;
    this.group = group;
    this.blueprint = blueprint;
    this.pool = pool;
    this.home = pose;
    this.parts = blueprint.parts.map(
      (plan, index) => new Part(entity, index, plan, blueprint.motion, this),
    );
    for (const part of this.parts) part.pose = pose;
    this.refit();
  }

  get owner(): Mod {
    return this.group.owner;
  }

  /** The first part, and the bodies that have not broken away from it. */
  get attached(): Part[] {
    if (this.blueprint.isFused) return [this.parts[0]];
    return this.parts.filter(({ isLoose }) => !isLoose);
  }

  get attachedMassKg(): number {
    if (this.blueprint.isFused) return this.parts[0].massKg;
    return this.attached.reduce((sum, part) => sum + part.massKg, 0);
  }

  /** In the class's frame, with those parts at rest. */
  get attachedCentre(): Vec3 {
    const moments = this.attached.map(({ plan, massKg }) => scale(plan.centre, massKg));
    return scale(moments.reduce(add), 1 / this.attachedMassKg);
  }

  /** About the class's axes, through that centre. */
  get attachedInertia(): Vec3 {
    const plans = this.attached.map(({ plan }) => plan);
    return inertiaOf(plans, this.attachedCentre);
  }

  /** Those that have a collider while it is present, unless they have been made passable. */
  get solids(): Part[] {
    return this.parts.filter((part) => !part.isCarried || !this.blueprint.hanging.has(part.index));
  }

  /** Gives the first part of a fused class the mass of all that it still carries. */
  refit(): void {
    const { blueprint, parts } = this;
    if (!blueprint.isFused) return;
    parts[0].plan = fuse(blueprint.parts.filter((_, index) => parts[index].carrier === parts[0]));
  }

  instigatorAt(tick: number): number {
    return tick - this.instigatedAt <= BLAME_TICKS ? this.instigator : NO_ENTITY;
  }

  /** Puts the first part at `pose`, and keeps the attached ones as they are to it. */
  moveTo(pose: Pose): void {
    const [first, ...others] = this.attached;
    const from = first.pose;
    const carried = (one: Pose): Pose => compose(pose, relativeTo(from, one));
    const isRigid = this.blueprint.motion !== "dynamic";
    for (const part of others) part.pose = isRigid && !part.isDynamic ? pose : carried(part.pose);
    this.home = isRigid ? pose : carried(this.home);
    first.pose = pose;
  }
}
