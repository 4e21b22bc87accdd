import { NO_ENTITY } from "../entities/entity-store.ts";
import { WORLD_RADIUS_M } from "../formats/space.ts";
import { denied, invalid } from "../mod/fault.ts";
import { mayAct } from "../physics/authority.ts";
import type { Solid } from "../physics/bodies/part.ts";
import { putToRest } from "../physics/bodies/rest.ts";
import { setKinematic, setSolid } from "../physics/bodies/switches.ts";
import { breakOff } from "../physics/joints/breakage.ts";
import type { Act } from "../physics/physics.ts";
import type { Hit, Skip } from "../physics/queries.ts";
import { throwRiders } from "../players/seats.ts";
import type { Vec3 } from "../space/pose.ts";
import type { EntityAccess } from "./entity-access.ts";
import { Deferred, requireLasting, type Scope } from "./scope.ts";

export const MAX_RAY_M = 1000;
export const MAX_OVERLAP_RADIUS_M = 64;

const VERBS: Record<Act, string> = { force: "push", damage: "damage", joint: "break" };

function requireFinite(what: string, numbers: Vec3): void {
  if (Number.isFinite(numbers[0]) && Number.isFinite(numbers[1]) && Number.isFinite(numbers[2]))
    return;
  throw invalid(`${what} cannot be [${numbers.join(", ")}]. Each number must be finite.`);
}

function isInWorld(point: Vec3): boolean {
  return Math.max(Math.abs(point[0]), Math.abs(point[1]), Math.abs(point[2])) <= WORLD_RADIUS_M;
}

/**
 * A call's queries, pushes and blows. What has gone, has no such part or cannot move ignores them:
 * another mod can bring that about at any moment, and it must not make this one fault.
 */
export class PhysicsAccess extends Deferred {
  readonly #entities: EntityAccess;

  constructor(scope: Scope, entities: EntityAccess) {
    super(scope);
    this.#entities = entities;
  }

  /** A direction of any length will do. One of none finds nothing. */
  ray(origin: Vec3, direction: Vec3, maxM: number, ignored = NO_ENTITY): Hit | undefined {
    requireFinite("a ray's origin", origin);
    requireFinite("a ray's direction", direction);
    if (Number.isNaN(maxM)) throw invalid("a ray's length cannot be NaN.");
    const { 0: x, 1: y, 2: z } = direction;
    const length = Math.sqrt(x * x + y * y + z * z);
    if (length === 0 || maxM <= 0 || !isInWorld(origin)) return undefined;
    const { queries } = this.scope.state.physics;
    const inverse = 1 / length;
    const unit: Vec3 = [x * inverse, y * inverse, z * inverse];
    const reachM = Math.min(maxM, MAX_RAY_M);
    const isOnlySkip = ignored !== NO_ENTITY && this.scope.hiddenMods.size === 0;
    if (isOnlySkip) return queries.rayPast(ignored, origin, unit, reachM);
    return queries.ray(origin, unit, reachM, this.#skipping(ignored));
  }

  overlaps(centre: Vec3, radiusM: number): Solid[] {
    requireFinite("a sphere's centre", centre);
    if (!(radiusM >= 0 && radiusM <= MAX_OVERLAP_RADIUS_M)) {
      throw invalid(
        `a sphere's radius must be from 0 to ${MAX_OVERLAP_RADIUS_M} m, not ${radiusM}.`,
      );
    }
    if (!isInWorld(centre)) return [];
    const { queries } = this.scope.state.physics;
    return queries.within(centre, radiusM, this.#skipping(NO_ENTITY));
  }

  may(act: Act, entity: number): boolean {
    const { state, mod } = this.scope;
    const holding = this.#entities.holdingOf(entity);
    return holding !== undefined && mayAct(state, mod, entity, holding, act);
  }

  push(entity: number, impulse: Vec3): void {
    requireFinite("an impulse", impulse);
    const { physics } = this.scope.state;
    this.#stage("force", entity, (instigator) => physics.shove(entity, impulse, instigator));
  }

  pushAt(entity: number, index: number, impulse: Vec3, point: Vec3): void {
    requireFinite("an impulse", impulse);
    requireFinite("the point of a push", point);
    const { physics } = this.scope.state;
    this.#stage("force", entity, (instigator) => {
      const part = physics.part(entity, index);
      if (part) physics.push(part, impulse, point, instigator);
    });
  }

  twist(entity: number, index: number, angularImpulse: Vec3): void {
    requireFinite("an angular impulse", angularImpulse);
    const { physics } = this.scope.state;
    this.#stage("force", entity, (instigator) => {
      const part = physics.part(entity, index);
      if (part) physics.twist(part, angularImpulse, instigator);
    });
  }

  rest(entity: number): void {
    this.#stage("force", entity, () => putToRest(this.scope.state.physics, entity));
  }

  throwRiders(entity: number, velocity: Vec3): void {
    requireFinite("a velocity", velocity);
    this.#stage("joint", entity, () => throwRiders(this.scope.state, entity, velocity));
  }

  breakOff(entity: number, index: number): void {
    const { physics } = this.scope.state;
    this.#stage("joint", entity, () => {
      const part = physics.exactPart(entity, index);
      if (part && !part.isLoose) breakOff(physics, part, physics.instigatorOf(entity));
    });
  }

  setSolid(entity: number, index: number, isSolid: boolean): void {
    this.#stage("joint", entity, () => setSolid(this.scope.state.physics, entity, index, isSolid));
  }

  setKinematic(entity: number, isKinematic: boolean): void {
    const { physics } = this.scope.state;
    this.#stage("joint", entity, () => setKinematic(physics, entity, isKinematic));
  }

  /** `player` has been vouched for, or is 0. */
  damage(entity: number, part: number, joules: number, player = NO_ENTITY): void {
    if (!(joules >= 0 && joules < Infinity)) {
      throw invalid(`damage must be a finite number of joules, 0 or more, not ${joules}.`);
    }
    const { damage } = this.scope.state;
    this.#stage("damage", entity, (handler) => {
      damage.deal({ entity, part, joules, instigator: handler || player });
    });
  }

  #stage(act: Act, entity: number, effect: (instigator: number) => void): void {
    const { state, system, mod } = this.scope;
    requireLasting(system, `${VERBS[act]} things`);
    const holding = this.#entities.holdingOf(entity);
    if (!holding) return;
    if (!mayAct(state, mod, entity, holding, act)) {
      throw denied(
        `it may not ${VERBS[act]} entity ${entity}, which belongs to ${holding.owner.id}. A ` +
          `mod may ${VERBS[act]} its own entities, those whose class carries one of its ` +
          `components that allows "${act}", and what a player's seat or tool gives it.`,
      );
    }
    if (state.predicted !== undefined && (act !== "force" || entity !== state.predicted)) return;
    const instigator = state.physics.handles(mod, entity, act) ?? NO_ENTITY;
    this.defer(() => effect(instigator));
  }

  #skipping(ignored: number): Skip | undefined {
    const { hiddenMods, state } = this.scope;
    if (ignored === NO_ENTITY && hiddenMods.size === 0) return undefined;
    const isHidden = (entity: number): boolean =>
      hiddenMods.has(state.entities.groupOf(entity)?.owner.id ?? "");
    return (entity, isLoose) =>
      (entity === ignored && !isLoose) || (hiddenMods.size > 0 && isHidden(entity));
  }
}
