import { Entity, TaskState, ui } from "modyard/sdk";
import { Run } from "../running/run";
import { Stages } from "../running/stages";

/** The objective that was done last, if there is room, and then the first few that are open. */
export function tasksToShow(run: Run, stages: Stages, most: i32): i32[] {
  const shown: i32[] = [];
  let latest = -1;
  for (let index = 0; index < run.objectives.length; index++) {
    if (run.objectives[index].isSetback) continue;
    if (stages.isOpen(index) && shown.length < most) shown.push(index);
    if (stages.isDone(index) && (latest < 0 || stages.doneAt(index) >= stages.doneAt(latest)))
      latest = index;
  }
  if (latest >= 0 && most > 1) shown.unshift(latest);
  return shown;
}

export function showTasks(player: Entity, run: Run, stages: Stages, shown: i32[]): void {
  for (let line = 0; line < shown.length; line++) {
    const objective = run.objectives[shown[line]];
    const open = objective.isOptional ? TaskState.Optional : TaskState.Open;
    const state = stages.isDone(shown[line]) ? TaskState.Done : open;
    ui.task(player, objective.textIn(run.session), state);
  }
}
