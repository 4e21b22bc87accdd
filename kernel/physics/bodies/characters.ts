import { TICKS_PER_SECOND } from "../../schedule/system.ts";
import { NO_ROTATION, type Vec3 } from "../../space/pose.ts";
import { POSITION, VELOCITY } from "../engine/engine.ts";
import type { Physics } from "../physics.ts";
import { planPart } from "../plans/blueprint.ts";
import { PLAIN_MATERIAL } from "../plans/materials.ts";
import type { Capsule } from "../plans/shape.ts";
import { Part } from "./part.ts";

const CHARACTER_MASS_KG = 80;
/** Changes its speed by 3 m/s in a step. A lorry would not notice that, so the capsule reports it. */
const BLOW_N = CHARACTER_MASS_KG * 3 * TICKS_PER_SECOND;
const STILL: Vec3 = [0, 0, 0];

/**
 * Players' capsules, which queries find and props bounce off. Each has a person's mass, so that it
 * cannot stop a lorry, and is put back where its player is before every step.
 */
export class Characters {
  readonly byEntity = new Map<number, Part>();
  readonly #physics: Physics;

  constructor(physics: Physics) {
    this.#physics = physics;
  }

  /** `velocity` is that of whatever carries the player, so that its walls do not run into them. */
  place(entity: number, capsule: Capsule, centre: Vec3, velocity = STILL): void {
    const { scene } = this.#physics;
    const part = this.byEntity.get(entity);
    const shape = part?.shape as Capsule | undefined;
    if (!part || shape?.lengthM !== capsule.lengthM || shape.radiusM !== capsule.radiusM) {
      this.remove(entity);
      const made = this.enrol(entity, capsule);
      made.pose = { position: centre, rotation: NO_ROTATION };
      made.lanes.set(velocity, VELOCITY);
      scene.add(made);
      scene.engine.reportContactsAbove(made.collider, BLOW_N);
      return;
    }
    const isThere = centre.every(
      (metres, axis) => Math.fround(metres) === part.lanes[POSITION + axis],
    );
    if (isThere && [...part.velocity, ...velocity].every((speed) => speed === 0)) return;
    part.lanes.set(centre, POSITION);
    part.stop();
    part.lanes.set(velocity, VELOCITY);
    scene.engine.setPosition(part.body, centre);
    scene.engine.setVelocities(part.body, part.lanes);
  }

  /** Its velocity as contacts left it in the last step. Ask before placing it again. */
  knock(entity: number): Vec3 {
    return this.byEntity.get(entity)?.velocity ?? STILL;
  }

  remove(entity: number): void {
    const part = this.byEntity.get(entity);
    if (part) this.#physics.scene.remove(part);
    this.byEntity.delete(entity);
  }

  /** Makes one that is not yet in the engine. */
  enrol(entity: number, shape: Capsule): Part {
    const collider = { shape, pose: { position: STILL, rotation: NO_ROTATION } };
    const plan = planPart({ name: "body", mass: CHARACTER_MASS_KG }, collider, PLAIN_MATERIAL);
    const part = new Part(entity, 0, plan, "character");
    this.byEntity.set(entity, part);
    return part;
  }
}
