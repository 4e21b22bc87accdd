// Where an owned body is and how it moves. A server and an owner read and set it with the same code.
import { WORLD_RADIUS_M } from "../formats/space.ts";
import { isUnitQuat } from "../formats/values.ts";
import type { Assembly } from "../physics/bodies/assembly.ts";
import type { Part } from "../physics/bodies/part.ts";
import { BODY_LANES, POSITION, ROTATION, VELOCITY } from "../physics/engine/engine.ts";
import { NEVER, type PartOf, type Player } from "../players/player.ts";
import { markPlace } from "../players/step-players.ts";
import { compose, NO_ROTATION, type Pose, relativeTo, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";

export interface Walking {
  kind: "walking";
  /** What they stand on, unless that is the base world. */
  platform?: PartOf;
  /** Of the feet: in the platform's frame if there is one, so that its lateness does not matter. */
  position: Vec3;
  /** On the world's axes, and relative to the platform. */
  velocity: Vec3;
  /** 0 on the ground. */
  airTicks: number;
  /** For how many more ticks a jump that was asked for too early is owed. */
  jumpTicks: number;
}

export interface Driving {
  kind: "driving";
  /** `BODY_LANES` for each of `movingParts`. Most vehicles have one. */
  lanes: Float32Array;
}

export type Motion = Walking | Driving;

/** Of a speed in m/s or rad/s: more than the physics reaches, and far from overflowing it. */
const MAX_RATE = 1000;

/** The bodies that make up a vehicle, in the order of its class's parts. */
export function movingParts(assembly: Assembly): Part[] {
  return assembly.attached.filter(({ isDynamic }) => isDynamic);
}

function assemblyOf({ physics }: WorldState, entity: number): Assembly {
  return physics.assemblies.byEntity.get(entity) as Assembly;
}

/** Between two ticks. `entity` is a player on foot, or has bodies. */
export function motionOf(state: WorldState, entity: number): Motion {
  const player = state.players.of(entity);
  if (player) {
    const { platform, velocity, airTicks, jumpUntil } = player.gait;
    return {
      kind: "walking",
      platform: platform && { entity: platform.entity, part: platform.part },
      position: platform?.local.position ?? player.position,
      velocity,
      airTicks,
      jumpTicks: Math.max(0, jumpUntil + 1 - state.tick),
    };
  }
  const parts = movingParts(assemblyOf(state, entity));
  const lanes = new Float32Array(parts.length * BODY_LANES);
  for (const [index, part] of parts.entries()) lanes.set(part.lanes, index * BODY_LANES);
  return { kind: "driving", lanes };
}

function areWithin(values: ArrayLike<number>, start: number, end: number, most: number): boolean {
  for (let at = start; at < end; at++) if (!(Math.abs(values[at]) <= most)) return false;
  return true;
}

/**
 * Whether the physics could take it at all. It says nothing of whether the body could have got
 * there.
 */
export function isSound(motion: Motion): boolean {
  if (motion.kind === "walking") {
    const { position, velocity, airTicks, jumpTicks } = motion;
    const areCounts = [airTicks, jumpTicks].every((ticks) => ticks >>> 0 === ticks);
    return (
      areCounts && areWithin(position, 0, 3, WORLD_RADIUS_M) && areWithin(velocity, 0, 3, MAX_RATE)
    );
  }
  const { lanes } = motion;
  for (let at = 0; at < lanes.length; at += BODY_LANES) {
    const isPlaced =
      areWithin(lanes, at + POSITION, at + ROTATION, WORLD_RADIUS_M) &&
      isUnitQuat(lanes, at + ROTATION);
    if (!isPlaced || !areWithin(lanes, at + VELOCITY, at + BODY_LANES, MAX_RATE)) return false;
  }
  return true;
}

/** In the world. Undefined if their platform is not in it. */
export function feetOf({ physics }: WorldState, { platform, position }: Walking): Vec3 | undefined {
  if (!platform) return position;
  const part = physics.part(platform.entity, platform.part);
  if (!part?.isInEngine) return undefined;
  return compose(part.pose, { position, rotation: NO_ROTATION }).position;
}

function setWalking(state: WorldState, player: Player, walking: Walking): boolean {
  const feet = feetOf(state, walking);
  if (!feet || !areWithin(feet, 0, 3, WORLD_RADIUS_M)) return false;
  const { gait } = player;
  const part =
    walking.platform && state.physics.part(walking.platform.entity, walking.platform.part);
  player.position = [...feet];
  gait.velocity = [...walking.velocity];
  gait.airTicks = walking.airTicks;
  gait.jumpUntil = walking.jumpTicks > 0 ? state.tick + walking.jumpTicks - 1 : NEVER;
  gait.platform = part && {
    entity: part.entity,
    part: part.index,
    local: relativeTo(part.pose, { position: feet, rotation: NO_ROTATION }),
    velocity: part.velocityAt(feet),
  };
  markPlace(state, player);
  return true;
}

/** Otherwise a seat would take the move for a jump, and leave its occupant behind. */
function bringRiders(state: WorldState, entity: number, from: Pose, to: Pose): void {
  for (const player of state.players.all) {
    if ((player.seat ?? player.gait.platform)?.entity !== entity || player.arriving) continue;
    const aboard = relativeTo(from, { position: player.position, rotation: NO_ROTATION });
    player.position = compose(to, aboard).position;
    markPlace(state, player);
  }
}

function setDriving(state: WorldState, assembly: Assembly, { lanes }: Driving): boolean {
  const { scene, columns, assemblies } = state.physics;
  const parts = movingParts(assembly);
  if (lanes.length !== parts.length * BODY_LANES) return false;
  const from = assembly.parts[0].pose;
  for (const [index, part] of parts.entries()) {
    part.lanes.set(lanes.subarray(index * BODY_LANES, (index + 1) * BODY_LANES));
    if (!part.isInEngine) continue;
    scene.engine.setPose(part.body, part.pose);
    scene.engine.setVelocities(part.body, part.lanes);
  }
  columns.publishMotion(assembly);
  assemblies.noteMoved(assembly);
  state.entities.markChanged(assembly.entity);
  bringRiders(state, assembly.entity, from, assembly.parts[0].pose);
  return true;
}

/**
 * Before a tick's systems run. It does nothing, and gives false, if the motion does not fit the
 * body.
 */
export function setMotion(state: WorldState, entity: number, motion: Motion): boolean {
  if (!isSound(motion)) return false;
  if (motion.kind === "walking") {
    const player = state.players.of(entity);
    return !!player && setWalking(state, player, motion);
  }
  const assembly = state.physics.assemblies.byEntity.get(entity);
  return !!assembly && setDriving(state, assembly, motion);
}
