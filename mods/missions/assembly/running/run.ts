// What the runner has read of each session's mission. It is only a cache: how far a session has
// come is on its entity, which is saved, and goes with it to an instance.
import { catalogue, Document, Session } from "modyard/sdk";
import { effort, READ_FUEL } from "../effort";
import { titleOf } from "../wording";
import { Objective } from "./objective";
import { Stages } from "./stages";

export function timeoutTicksOf(mission: Document): f64 {
  return Math.round(60 * (mission.number("/fail/timeoutS", Infinity) as f64));
}

export class Run {
  readonly title: string;
  readonly objectives: Objective[] = [];
  /** The judge passes over them again and again. With many, a pass takes a few ticks. */
  passes: i32 = 0;
  passBeganAt: u32 = 0;
  nextInPass: i32 = 0;
  /** Those with something to bring, by their places in the list. */
  private readonly withCargo: i32[] = [];
  private readonly withCountdown: i32[] = [];
  private readonly timeoutTicks: f64;
  private readonly count: i32;
  private readonly indexById: Map<string, i32> = new Map<string, i32>();

  constructor(
    readonly session: Session,
    private readonly mission: Document,
  ) {
    this.title = titleOf(mission);
    this.timeoutTicks = timeoutTicksOf(mission);
    this.count = mission.lengthOf("/objectives");
    effort.spend(4 * READ_FUEL);
  }

  /** Whether all its objectives have been read, which each call brings nearer. */
  readOn(): bool {
    while (this.objectives.length < this.count && effort.isLeft()) {
      const index = this.objectives.length;
      const objective = new Objective(this.mission, index, this.indexById);
      this.objectives.push(objective);
      if (objective.hasCargo) this.withCargo.push(index);
      if (objective.countdownTicks < Infinity) this.withCountdown.push(index);
      if (index + 1 === this.count) this.indexById.clear();
    }
    return this.count > 0 && this.objectives.length === this.count;
  }

  /** The age at which its time is up. */
  deadline(stages: Stages): f64 {
    let soonest = this.timeoutTicks;
    for (let item = 0; item < this.withCountdown.length; item++) {
      const index = this.withCountdown[item];
      if (!stages.isDone(index)) continue;
      soonest = min(soonest, (stages.doneAt(index) as f64) + this.objectives[index].countdownTicks);
    }
    return soonest;
  }

  beginPass(): void {
    this.passes++;
    this.passBeganAt = this.session.ageTicks;
    this.nextInPass = 0;
  }

  /** Finding things is dear, so objectives take turns to look for their cargo. */
  isTurnOf(index: i32): bool {
    return this.withCargo[this.passes % this.withCargo.length] === index;
  }
}

let known = new Map<u32, Run>();

/** The sessions running here whose missions have been read. */
export function runs(): Run[] {
  const sessions = Session.all();
  const ready: Run[] = [];
  if (sessions.length === 0 && known.size === 0) return ready;
  const kept = new Map<u32, Run>();
  for (let index = 0; index < sessions.length; index++) {
    const session = sessions[index];
    const id = session.entity.id;
    if (!known.has(id) && !effort.isLeft()) continue;
    const run = known.has(id) ? known.get(id) : new Run(session, catalogue.find(session.mission));
    kept.set(id, run);
    if (run.readOn()) ready.push(run);
  }
  known = kept;
  return ready;
}
