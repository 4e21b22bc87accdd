import { NO_ENTITY } from "../entities/entity-store.ts";
import { WORLD_RADIUS_M } from "../formats/space.ts";
import type { Mod } from "../mod/mod.ts";
import { TICKS_PER_SECOND } from "../schedule/system.ts";
import { within } from "../space/clamp.ts";
import { cross, dot, lengthOf, scale, subtract, type Vec3, vectorAt } from "../space/pose.ts";
import { Part, type Solid } from "./bodies/part.ts";
import { contactPoint, type Pressure, takePressures } from "./engine/contacts.ts";
import { ANGULAR_VELOCITY, VELOCITY } from "./engine/engine.ts";
import { addLoads, type Load, NO_LOAD, type Touches } from "./joints/loads.ts";
import { MAX_JOULES } from "./limits.ts";
import { playImpact } from "./material-effects.ts";
import type { Physics } from "./physics.ts";
import { MAX_REPORTS_PER_TICK, Reports } from "./reports.ts";

interface Impact {
  solids: readonly [Solid, Solid];
  position: Vec3;
  /** From the first to the second. */
  normal: Vec3;
  speedMs: number;
  energyJ: number;
}

/** Things that meet more slowly than this only touch. */
const IMPACT_MS = 1;
/** So that nudges never add up to a break. */
const HARMFUL_MS = 3;
const SOUND_GAP_TICKS = 6;
const MAX_SOUNDS_PER_TICK = 8;
const STILL: Vec3 = [0, 0, 0];

/** Turns a step's contacts into loads on joints, events, sounds, blame and damage. */
export class Impacts {
  readonly #physics: Physics;
  readonly #reports: Reports;
  readonly #touches = new Map<Part, Load>();
  readonly #found: Impact[] = [];
  /** How many of those found each mod's entities have a part in. */
  readonly #foundFor = new Map<Mod | undefined, number>();

  constructor(physics: Physics) {
    this.#physics = physics;
    this.#reports = new Reports(physics.state, "Contact");
  }

  /** Call it once the step's motion has been read back. */
  gather(): Touches {
    const { scene } = this.#physics;
    if (this.#touches.size > 0) this.#touches.clear();
    for (const pressure of takePressures(scene.engine)) {
      const solids = [scene.solidAt(pressure.first), scene.solidAt(pressure.second)] as const;
      const forceN = lengthOf(pressure.forceN);
      this.#physics.onContact?.(solids[0], solids[1]);
      if (forceN > 0 && forceN < Infinity) this.#examine(pressure, solids, forceN);
    }
    for (const impact of this.#found) this.#spreadBlame(impact);
    return this.#touches;
  }

  resolve(): void {
    if (this.#found.length === 0) return;
    const impacts = this.#found.splice(0).sort((a, b) => b.energyJ - a.energyJ);
    this.#foundFor.clear();
    let sounds = 0;
    for (const impact of impacts) {
      if (sounds < MAX_SOUNDS_PER_TICK && this.#sound(impact)) sounds++;
      this.#affect(impact, 0);
      this.#affect(impact, 1);
    }
  }

  #examine(pressure: Pressure, solids: Impact["solids"], forceN: number): void {
    const [a, b] = solids.map((solid) => this.#moved(solid));
    const normal = scale(pressure.forceN, 1 / forceN);
    const mostMs = mostSpeedAlong(a, normal) + mostSpeedAlong(b, scale(normal, -1));
    const mayHaveHit = mostMs >= IMPACT_MS && this.#mayMatter(solids, mostMs);
    const needsPoint = mayHaveHit || a?.cluster?.breaksByTorque || b?.cluster?.breaksByTorque;
    const point = needsPoint ? contactPoint(this.#physics.scene.engine, pressure) : undefined;
    if (a?.cluster) this.#touch(a, scale(pressure.forceN, -1), point);
    if (b?.cluster) this.#touch(b, pressure.forceN, point);
    if (!mayHaveHit || !point) return;

    const closing = (when: "before" | "lanes"): number => {
      const [first, second] = [a, b].map((part) => {
        // A kinematic part moves at one speed throughout the step.
        const lanes = part?.kind === "kinematic" ? part.lanes : part?.[when];
        return part?.velocityAt(point, lanes) ?? STILL;
      });
      return dot(subtract(first, second), normal);
    };
    const speedMs = closing("before");
    // The work that the contact did: its impulse times the mean speed at which they closed.
    const energyJ = ((forceN / TICKS_PER_SECOND) * (speedMs + closing("lanes"))) / 2;
    if (!(speedMs >= IMPACT_MS && Math.abs(energyJ) < MAX_JOULES)) return;
    const position = within(point, WORLD_RADIUS_M);
    this.#found.push({ solids, position, normal, speedMs, energyJ: Math.max(0, energyJ) });
    for (const solid of solids) {
      const owner = this.#ownerOf(solid);
      this.#foundFor.set(owner, (this.#foundFor.get(owner) ?? 0) + 1);
    }
  }

  #ownerOf({ entity }: Solid): Mod | undefined {
    return this.#physics.state.entities.groupOf(entity)?.owner;
  }

  /** A soft landing only makes a sound and an event, so it is not worth finding once there are plenty. */
  #mayMatter([a, b]: Impact["solids"], mostMs: number): boolean {
    const maySpreadBlame = a instanceof Part && b instanceof Part;
    if (mostMs >= HARMFUL_MS || maySpreadBlame) return true;
    if (this.#found.length < 4 * MAX_SOUNDS_PER_TICK) return true;
    if (!this.#reports.isHeard) return false;
    return [a, b].some((solid) => {
      const owner = this.#ownerOf(solid);
      return owner !== undefined && (this.#foundFor.get(owner) ?? 0) < MAX_REPORTS_PER_TICK;
    });
  }

  /** The solid's body, if the last step moved it. */
  #moved(solid: Solid): Part | undefined {
    const body = solid instanceof Part ? solid.carrier : undefined;
    return body?.movedInStep === this.#physics.movers.step ? body : undefined;
  }

  #touch(part: Part, forceN: Vec3, point: Vec3 | undefined): void {
    const momentNm = point ? cross(point, forceN) : cross(part.centre, forceN);
    this.#touches.set(part, addLoads(this.#touches.get(part) ?? NO_LOAD, { forceN, momentNm }));
  }

  /** What a thrown thing knocks over is the thrower's doing too. The later act wins. */
  #spreadBlame({ solids }: Impact): void {
    const { tick, entities } = this.#physics.state;
    const [a, b] = solids.map((solid) => (solid instanceof Part ? solid.assembly : undefined));
    if (!a || !b) return;
    const [from, to] = a.instigatedAt > b.instigatedAt || !b.instigatorAt(tick) ? [a, b] : [b, a];
    if (from.instigatorAt(tick) === NO_ENTITY) return;
    to.instigator = from.instigator;
    to.instigatedAt = from.instigatedAt;
    entities.markChanged(to.entity);
  }

  #sound({ solids, position, normal, speedMs }: Impact): boolean {
    const { state } = this.#physics;
    const movers = solids.filter(
      (solid): solid is Part => solid instanceof Part && solid.isDynamic,
    );
    if (movers.every(({ soundedAt }) => state.tick - soundedAt < SOUND_GAP_TICKS)) return false;
    for (const part of movers) part.soundedAt = state.tick;
    for (const [side, solid] of solids.entries()) {
      const isFixed = !(solid instanceof Part) || solid.kind === "static";
      const outward = side === 0 ? normal : scale(normal, -1);
      playImpact(state, solid.material, { position, normal: outward, speedMs, isFixed });
    }
    return true;
  }

  /** Each side takes half of the energy. */
  #affect({ solids, position, normal, speedMs, energyJ }: Impact, side: 0 | 1): void {
    const { state } = this.#physics;
    const { entity, index } = solids[side];
    const other = solids[1 - side].entity;
    if (entity === NO_ENTITY) return;
    const instigator = this.#physics.instigatorOf(other) || this.#physics.instigatorOf(entity);
    const inward = side === 0 ? scale(normal, -1) : normal;
    const values = { part: index, other, position, normal: inward, speedMs, energyJ };
    this.#reports.raise(entity, values, instigator);
    if (speedMs >= HARMFUL_MS)
      state.damage.deal({ entity, part: index, joules: energyJ / 2, instigator });
  }
}

/** No point of the part was moving faster than this in the direction, as the step began. */
function mostSpeedAlong(part: Part | undefined, direction: Vec3): number {
  if (!part) return 0;
  const lanes = part.kind === "kinematic" ? part.lanes : part.before;
  const turningMs = lengthOf(vectorAt(lanes, ANGULAR_VELOCITY)) * part.plan.reachM;
  return dot(vectorAt(lanes, VELOCITY), direction) + turningMs;
}
