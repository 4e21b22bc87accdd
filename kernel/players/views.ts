// What a client shows of each player. Reading it changes nothing.
import { type Team, teamOf } from "../gamemodes/game.ts";
import type { Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { unpackRecord } from "../vocabulary/records.ts";
import { FULL_HEALTH_J } from "./health.ts";
import { type Action, MOD_ACTIONS } from "./inputs.ts";
import { eyeOf, isKnockedDown, type Player } from "./player.ts";
import type { Seat } from "./roster.ts";
import { findUse } from "./use.ts";

export interface HelpLine {
  action: Action | "move";
  label: string;
  /** The mod whose words these are. Absent when they are the kernel's. */
  mod?: string;
}

export interface PlayerReport {
  slot: number;
  entity: number;
  name: string;
  /** Of the feet or, when seated, of the seat. */
  position: Vec3;
  eye: Vec3;
  yawRad: number;
  pitchRad: number;
  faced?: Player["faced"];
  team?: Team;
  /** On foot, it is relative to what they stand on. */
  velocity: Vec3;
  grounded: boolean;
  /** While something carries them on foot. It changes as that turns. */
  floorYawRad?: number;
  seat?: { entity: number; pose: Seat["pose"]; yawRad: number };
  /** Their seat is the one that works the controls. */
  isDriving: boolean;
  holding?: number;
  healthFraction: number;
  isDown: boolean;
  /** What `use` would do. It may be a mod's text. */
  prompt?: string;
  /** What their seat and their tool do with the controls. */
  help: HelpLine[];
}

const DEFAULT_PROMPTS = { sit: "Get in", "pick-up": "Pick up", operate: "Use" };
const OPEN_POSES: (Seat["pose"] | undefined)[] = ["ride", "stand"];

export function seatPoseOf({ players }: WorldState, { seat }: Player): Seat["pose"] | undefined {
  return seat && players.seatsOf(seat.entity).at(seat.index)?.pose;
}

function labelsOf({ entities, vocabulary }: WorldState, entity: number): Record<string, unknown> {
  const controls = vocabulary.components.named("controls");
  return unpackRecord(controls, entities.record(entity, controls) ?? controls.defaults);
}

function helpFrom(state: WorldState, player: Player, entity: number | undefined): HelpLine[] {
  if (entity === undefined || state.players.controllerOf(entity) !== player) return [];
  const labels = labelsOf(state, entity);
  const mod = state.entities.groupOf(entity)?.owner.id;
  const actions = (["move", ...MOD_ACTIONS] as const).filter((action) => labels[action]);
  return actions.map((action) => ({ action, label: String(labels[action]), mod }));
}

export function helpFor(state: WorldState, player: Player): HelpLine[] {
  const { seat, tool } = player;
  const help = [...helpFrom(state, player, seat?.entity), ...helpFrom(state, player, tool?.entity)];
  if (tool) help.push({ action: "drop", label: "Put down" });
  return help;
}

/** A class's own prompt, such as "Drive", would promise too much for one of these. */
function isPassengerSeat({ players }: WorldState, entity: number, index: number): boolean {
  const seats = players.seatsOf(entity);
  return !seats[index].driver && seats.some(({ driver }) => driver);
}

/** The way out of a seat is always in the kernel's own words. */
export function promptFor(state: WorldState, player: Player): string | undefined {
  if (player.seat) return OPEN_POSES.includes(seatPoseOf(state, player)) ? "Get off" : "Get out";
  const use = isKnockedDown(player) || player.arriving ? undefined : findUse(state, player);
  if (use?.kind === "sit" && isPassengerSeat(state, use.entity, use.index)) return "Take a seat";
  return use && (String(labelsOf(state, use.entity).use) || DEFAULT_PROMPTS[use.kind]);
}

export function playerView(state: WorldState, player: Player): PlayerReport {
  const { slot, entity, name, position, yawRad, pitchRad, gait, seat, tool } = player;
  const pose = seatPoseOf(state, player);
  return {
    slot,
    entity,
    name,
    position,
    eye: eyeOf(player),
    yawRad,
    pitchRad,
    faced: player.faced,
    team: teamOf(state, entity),
    velocity: gait.velocity,
    grounded: gait.airTicks === 0,
    floorYawRad: gait.platform && gait.turnedRad,
    seat: seat && pose && { entity: seat.entity, pose, yawRad: seat.yawRad },
    isDriving: seat !== undefined && state.players.controllerOf(seat.entity) === player,
    holding: tool?.entity,
    healthFraction: player.healthJ / FULL_HEALTH_J,
    isDown: isKnockedDown(player),
    prompt: promptFor(state, player),
    help: helpFor(state, player),
  };
}

/** By slot. */
export function playerViews(state: WorldState): PlayerReport[] {
  return state.players.all.map((player) => playerView(state, player));
}
