import { Player, present, ui, Vec3 } from "modyard/sdk";
import { Objective } from "../running/objective";
import { Run } from "../running/run";
import { Stages } from "../running/stages";
import { GOAL_COLOUR, NEXT_GOAL_COLOUR, OPTIONAL_COLOUR } from "./colours";

const PIN_HEIGHT_M: f32 = 1.4;
/** Cargo that is farther than this from all of the party has been left behind. */
const CARRIED_WITHIN_M: f32 = 8;

function isLeftBehind(cargo: Vec3, party: Player[]): bool {
  for (let index = 0; index < party.length; index++)
    if (party[index].position.distanceTo(cargo) <= CARRIED_WITHIN_M) return false;
  return true;
}

/** Gives how many it showed. */
function showGoal(run: Run, objective: Objective, party: Player[], room: i32): i32 {
  const cargo: Vec3[] = objective.hasCargo ? run.session.locate(objective.cargo) : [];
  const mustGoBack = cargo.length > 0 && isLeftBehind(cargo[0], party);
  const places = mustGoBack ? cargo : run.session.locate(objective.waypoint);
  const colour = objective.isOptional ? OPTIONAL_COLOUR : GOAL_COLOUR;
  const label = mustGoBack ? "Left behind" : objective.isOptional ? "Optional" : "";
  const count = min(places.length, room);
  for (let index = 0; index < count; index++) {
    const pin = places[index].addScaled(Vec3.UP, PIN_HEIGHT_M);
    for (let member = 0; member < party.length; member++) {
      present.beacon(party[member].entity, places[index], colour, objective.ringM);
      ui.waypoint(party[member].entity, pin, label);
    }
  }
  return count;
}

/** A pale ring for what comes after, so that a driver can see which way to turn. */
function showNextGoal(run: Run, stages: Stages, party: Player[]): void {
  for (let index = 0; index < run.objectives.length; index++) {
    const objective = run.objectives[index];
    const isNext = popcnt(objective.after) === 1 && stages.isOpen(ctz(objective.after) as i32);
    if (!isNext || objective.ringM === 0 || objective.isSetback) continue;
    const places = run.session.locate(objective.waypoint);
    for (let member = 0; places.length > 0 && member < party.length; member++)
      present.beacon(party[member].entity, places[0], NEXT_GOAL_COLOUR, objective.ringM);
    return;
  }
}

export function showWaypoints(
  run: Run,
  stages: Stages,
  tasks: i32[],
  party: Player[],
  most: i32,
): void {
  let room = most;
  for (let line = 0; line < tasks.length && room > 0; line++) {
    const objective = run.objectives[tasks[line]];
    if (stages.isOpen(tasks[line]) && objective.ringM > 0)
      room -= showGoal(run, objective, party, room);
  }
  if (most > 1) showNextGoal(run, stages, party);
}
