import { WORLD_RADIUS_M } from "../../formats/space.ts";
import { BODY_LANES, POSITION, VELOCITY } from "../engine/engine.ts";
import type { Handle } from "../engine/handles.ts";
import { LOST_BELOW_M } from "../limits.ts";
import type { Physics } from "../physics.ts";
import { MAX_OVERLAPS, overlapsOf } from "./crowding.ts";
import { byEntityThenIndex, type Part } from "./part.ts";

/** Each awake part is checked for crowding once in this many ticks. */
const PATROL_TICKS = 128;

function isInWorld(lanes: Float32Array): boolean {
  let sum = 0;
  for (let lane = 0; lane < BODY_LANES; lane++) sum += lanes[lane];
  const y = lanes[POSITION + 1];
  const reachM = Math.max(Math.abs(lanes[POSITION]), y, Math.abs(lanes[POSITION + 2]));
  return Number.isFinite(sum) && y >= LOST_BELOW_M && reachM <= WORLD_RADIUS_M;
}

function hasStayedPut({ lanes, before }: Part): boolean {
  for (let lane = POSITION; lane < VELOCITY; lane++) if (lanes[lane] !== before[lane]) return false;
  return true;
}

/** Reads back what a step moved. Its cost follows the awake parts alone. */
export class Movers {
  /** Counts steps, for `Part.movedInStep`. */
  step = 0;
  /** Those that the last step left awake. */
  awake: Part[] = [];
  readonly #physics: Physics;
  readonly #strays: Part[] = [];
  #collected: Part[] = [];

  constructor(physics: Physics) {
    this.#physics = physics;
  }

  readBack(): void {
    const wereAwake = this.awake;
    this.step++;
    this.#collected.length = 0;
    this.#physics.scene.engine.forEachAwake(this.#collect);
    this.awake = this.#collected;
    this.#collected = wereAwake;
    for (const part of this.awake) this.#read(part, true);
    // The step that puts a part to sleep also stops it.
    for (const part of wereAwake) {
      if (part.isAwake && part.movedInStep !== this.step) this.#read(part, false);
    }
  }

  /** Takes out what has left the world, and what has pressed in among too many of its owner's. */
  clearAway(): void {
    const { state, scene, gateway } = this.#physics;
    for (const part of this.awake) {
      const { assembly, entity, index } = part;
      const isDue = (entity + index + state.tick) % PATROL_TICKS === 0;
      if (!isDue || !assembly || !part.isInEngine) continue;
      if (overlapsOf(scene, part, MAX_OVERLAPS) < MAX_OVERLAPS) continue;
      gateway.withdraw(assembly, "waiting");
      gateway.enqueue(assembly);
    }
    if (this.#strays.length === 0) return;
    for (const part of this.#strays.splice(0).sort(byEntityThenIndex)) this.#lose(part);
  }

  readonly #collect = (body: Handle): void => {
    const part = this.#physics.scene.partAt(body);
    if (part) this.#collected.push(part);
  };

  #read(part: Part, isAwake: boolean): void {
    const { state, scene, columns, assemblies } = this.#physics;
    const { assembly, before: lanes, lanes: before } = part;
    scene.engine.read(part.body, lanes);
    part.lanes = lanes;
    part.before = before;
    part.isAwake = isAwake;
    part.movedInStep = this.step;
    if (!isInWorld(lanes)) this.#recall(part);
    if (isAwake && part.kind === "kinematic" && hasStayedPut(part)) {
      // Rounding leaves Rapier a trace of speed, which would keep it awake for good.
      part.stop();
      scene.engine.sleep(part.body);
    }
    if (!assembly) return;
    if (part.index === 0) columns.publishMotion(assembly);
    state.entities.markChanged(part.entity);
    assemblies.noteMoved(assembly);
  }

  /** It keeps its last good pose. A player's capsule is put right when it is next placed. */
  #recall(part: Part): void {
    part.lanes.set(part.before);
    part.stop();
    this.#strays.push(part);
  }

  /** A piece that has broken off goes alone. */
  #lose(part: Part): void {
    const { scene, gateway, characters } = this.#physics;
    const { assembly } = part;
    if (!part.isInEngine) return;
    if (!assembly) characters.remove(part.entity);
    else if (part.isLoose) scene.remove(part);
    else gateway.withdraw(assembly, "lost");
  }
}
