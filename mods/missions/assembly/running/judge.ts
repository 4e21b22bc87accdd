import { Outcome, Session } from "modyard/sdk";
import { ButtonPressed, Progress, Sounds } from "../generated";
import { Objective } from "./objective";
import { Run, runs } from "./run";
import { Stages } from "./stages";

export const GIVE_UP = "give-up";
const NOT_YET: i32 = i32.MAX_VALUE;

function hasArrived(session: Session, objective: Objective): bool {
  const places = session.locate(objective.waypoint);
  const cargo = session.locate(objective.cargo);
  if (places.length === 0 || cargo.length === 0) return false;
  for (let index = 0; index < cargo.length; index++)
    if (cargo[index].distanceTo(places[0]) > objective.cargoWithinM) return false;
  return true;
}

/** Opens and completes what it can, and says whether anything changed. */
function advance(run: Run, stages: Stages): bool {
  const session = run.session;
  let hasChanged = false;
  let hasDoneOne = false;
  for (let index = 0; index < run.objectives.length; index++) {
    const objective = run.objectives[index];
    const isLive = stages.isWaiting(index) || stages.isOpen(index);
    const opensAfter = isLive ? stages.opensAfter(objective) : NOT_YET;
    if (opensAfter === NOT_YET) continue;
    if (stages.isWaiting(index)) {
      stages.open(index);
      session.announceBegun(index);
      hasChanged = true;
    }
    const firedAt = session.doneAt(index);
    if (firedAt <= opensAfter) continue;
    const needsCargo = objective.cargo.length > 0;
    if (needsCargo && !(run.isTurnOf(index) && hasArrived(session, objective))) continue;
    stages.complete(index, needsCargo ? session.ageTicks : firedAt);
    session.announceDone(index);
    hasDoneOne = true;
  }
  if (hasDoneOne) Sounds.done.play(session.party()[0].position);
  return hasChanged || hasDoneOne;
}

/** Withdraws an optional objective that can no longer be done. Each has its turn, since finding things is dear. */
function withdrawHopeless(run: Run, stages: Stages): bool {
  const session = run.session;
  const index = session.ageTicks % run.objectives.length;
  const objective = run.objectives[index];
  if (!objective.isOptional || !stages.isOpen(index)) return false;
  const needed = objective.cargo === "" ? objective.target : objective.cargo;
  if (session.locate(needed).length > 0) return false;
  stages.withdraw(index);
  return true;
}

/** The age at which the last objective that is required was done. */
function wonAt(run: Run, stages: Stages): i32 {
  let latest = 0;
  for (let index = 0; index < run.objectives.length; index++) {
    if (run.objectives[index].isOptional) continue;
    latest = max(latest, stages.isDone(index) ? stages.doneAt(index) : NOT_YET);
  }
  return latest;
}

function judgeRun(run: Run): void {
  const session = run.session;
  if (!Progress.isOn(session.entity)) Progress.addTo(session.entity);
  const stages = Stages.of(session.entity);
  const hasAdvanced = advance(run, stages);
  if (withdrawHopeless(run, stages) || hasAdvanced) stages.saveTo(session.entity);

  // Outputs may yet fire in this tick, so only whole past ticks count. Failure wins a tie.
  const won = wonAt(run, stages) as f64;
  const lost = min(run.timeoutTicks, session.failedAt < 0 ? Infinity : (session.failedAt as f64));
  if (min(won, lost) >= (session.ageTicks as f64)) return;
  session.end(won < lost ? Outcome.Succeeded : Outcome.Failed);
}

function hasQuitter(session: Session, quitters: Set<u32>): bool {
  const party = session.party();
  for (let index = 0; index < party.length; index++)
    if (quitters.has(party[index].entity.id)) return true;
  return false;
}

export function judge(presses: ButtonPressed): void {
  let quitters: Set<u32> | null = null;
  while (presses.next()) {
    if (presses.button !== GIVE_UP) continue;
    if (!quitters) quitters = new Set<u32>();
    quitters.add(presses.presser.id);
  }
  const all = runs();
  for (let index = 0; index < all.length; index++) {
    const session = all[index].session;
    if (quitters && hasQuitter(session, quitters)) session.end(Outcome.Abandoned);
    else judgeRun(all[index]);
  }
}
