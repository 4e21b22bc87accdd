import { Outcome, Session } from "modyard/sdk";
import { ButtonPressed, Progress, Sounds } from "../generated";
import { Run, runs } from "./run";
import { NOT_YET, Stages } from "./stages";

export const GIVE_UP = "give-up";
/** What a run's objectives may take in a tick. It is about half of what its author pays for it. */
const RUN_FUEL: i32 = 48_000;
const LOOK_FUEL: i32 = 1500;
const ANNOUNCE_FUEL: i32 = 4000;

/** It is false too when it is another objective's turn to look. */
function isDelivered(run: Run, index: i32): bool {
  if (!run.isTurnOf(index)) return false;
  const objective = run.objectives[index];
  const places = run.session.locate(objective.waypoint);
  const cargo = run.session.locate(objective.cargo);
  if (places.length === 0 || cargo.length === 0) return false;
  for (let item = 0; item < cargo.length; item++)
    if (cargo[item].distanceTo(places[0]) > objective.cargoWithinM) return false;
  return true;
}

/** An optional objective that can no longer be done. Each has its turn, since finding things is dear. */
function isHopeless(run: Run, index: i32): bool {
  const objective = run.objectives[index];
  if (!objective.isOptional || index !== run.passes % run.objectives.length) return false;
  return run.session.locate(objective.hasCargo ? objective.cargo : objective.target).length === 0;
}

/** Opens it, and completes or withdraws it, if it can. Gives how many of those it did. */
function advance(run: Run, stages: Stages, index: i32): i32 {
  const session = run.session;
  const objective = run.objectives[index];
  const isWaiting = stages.isWaiting(index);
  const opensAfter = isWaiting || stages.isOpen(index) ? stages.opensAfter(objective) : NOT_YET;
  if (opensAfter === NOT_YET) return 0;
  if (isWaiting) {
    stages.open(index);
    session.announceBegun(index);
  }
  const firedAt = session.doneAt(index);
  const hasFired = firedAt > opensAfter;
  if (hasFired && (!objective.hasCargo || isDelivered(run, index))) {
    stages.complete(index, objective.hasCargo ? session.ageTicks : firedAt);
    session.announceDone(index);
  } else if (isHopeless(run, index)) stages.withdraw(index);
  return (isWaiting ? 1 : 0) + (stages.isOpen(index) ? 0 : 1);
}

/** Goes on down the list of objectives, and says whether it has reached the end. */
function continuePass(run: Run, stages: Stages): bool {
  let hasChanged = false;
  let hasDoneOne = false;
  let spent = 0;
  while (spent < RUN_FUEL && run.nextInPass < run.objectives.length) {
    const index = run.nextInPass++;
    const changes = advance(run, stages, index);
    spent += LOOK_FUEL + changes * ANNOUNCE_FUEL;
    hasChanged = hasChanged || changes > 0;
    if (changes > 0 && stages.isDone(index) && !run.objectives[index].isSetback) hasDoneOne = true;
  }
  if (hasChanged) stages.saveTo(run.session.entity);
  if (hasDoneOne) Sounds.done.play(run.session.party()[0].position);
  return run.nextInPass === run.objectives.length;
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
  if (run.nextInPass === run.objectives.length || run.passes === 0) run.beginPass();
  if (!continuePass(run, stages)) return;

  // A pass has seen all of only the ticks before it began. Failure wins a tie.
  const won = wonAt(run, stages) as f64;
  const failed = session.failedAt < 0 ? Infinity : (session.failedAt as f64);
  const lost = min(run.deadline(stages), failed);
  if (min(won, lost) >= (run.passBeganAt as f64)) return;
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
