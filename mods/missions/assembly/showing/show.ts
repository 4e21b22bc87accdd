import { Session, ui } from "modyard/sdk";
import { GIVE_UP } from "../running/judge";
import { Run, runs } from "../running/run";
import { Stages } from "../running/stages";
import { visitors } from "../visitor";
import { showOffers } from "./show-offers";
import { showTasks, tasksToShow } from "./show-tasks";
import { showWaypoints } from "./show-waypoints";

const OPENING_TICKS: u32 = 3 * 60;
const URGENT_S: f32 = 10;
/** Tasks, waypoints and markers, for each player. The fuel runs to only one of each for a crowd. */
const MOST_SHOWN: i32 = 4;
const CROWD: i32 = 16;

function showRun(run: Run, most: i32): void {
  const party = run.session.party();
  const ageTicks = run.session.ageTicks;
  const stages = Stages.of(run.session.entity);
  const tasks = tasksToShow(run, stages, most);
  const leftS = ((run.deadline(stages) - (ageTicks as f64)) / 60) as f32;
  const isOpening = ageTicks < OPENING_TICKS && tasks.length > 0 && stages.isOpen(tasks[0]);
  for (let member = 0; member < party.length; member++) {
    const player = party[member].entity;
    if (leftS < Infinity) ui.timer(player, leftS, leftS <= URGENT_S);
    if (isOpening) ui.banner(player, run.title, run.objectives[tasks[0]].textIn(run.session));
    else ui.text(player, run.title);
    showTasks(player, run, stages, tasks);
    ui.button(player, "Give up", GIVE_UP);
  }
  showWaypoints(run, stages, tasks, party, most);
}

export function show(): void {
  const everyone = visitors();
  const most = everyone.length > CROWD ? 1 : MOST_SHOWN;
  const all = runs();
  for (let index = 0; index < all.length; index++) showRun(all[index], most);
  if (Session.isInstance()) return;
  for (let index = 0; index < everyone.length; index++)
    if (!everyone[index].isBusy) showOffers(everyone[index], most);
}
