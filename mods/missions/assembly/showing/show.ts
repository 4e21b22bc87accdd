import { Player, Session, ui } from "modyard/sdk";
import { GIVE_UP } from "../running/judge";
import { Run, runs } from "../running/run";
import { Stages } from "../running/stages";
import { visitors } from "../visitor";
import { showOffers } from "./show-offers";
import { showTasks, tasksToShow } from "./show-tasks";
import { showWaypoints } from "./show-waypoints";

const OPENING_TICKS: u32 = 3 * 60;
const URGENT_S: f32 = 10;
/** Tasks, waypoints or markers, for each player. */
const MOST_SHOWN: i32 = 4;
/** The fuel runs to this many for all players together, so in a crowd each is shown one. */
const MOST_SHOWN_IN_ALL: i32 = 64;

function showRun(run: Run, party: Player[], most: i32): void {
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

function mostIf(shownInAll: i32): i32 {
  return shownInAll > MOST_SHOWN_IN_ALL ? 1 : MOST_SHOWN;
}

export function show(): void {
  const everyone = visitors();
  const all = runs();
  const parties: Player[][] = [];
  let playing = 0;
  for (let index = 0; index < all.length; index++) {
    parties.push(all[index].session.party());
    playing += parties[index].length;
  }
  // Parties come first: they are shown all of it, if that leaves a marker for everyone else.
  const mostTasks = mostIf(playing * MOST_SHOWN + everyone.length - playing);
  for (let index = 0; index < all.length; index++) showRun(all[index], parties[index], mostTasks);
  if (Session.isInstance()) return;
  const mostMarkers = mostIf(everyone.length * MOST_SHOWN);
  for (let index = 0; index < everyone.length; index++)
    if (!everyone[index].isBusy) showOffers(everyone[index], mostMarkers);
}
