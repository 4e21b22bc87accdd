import { Entity, Floats } from "modyard/sdk";
import { Progress } from "../generated";
import { Objective } from "./objective";

const WAITING: f32 = 0;
const OPEN: f32 = 1;
const WITHDRAWN: f32 = 2;
/** Added to the session's age at which it was done. */
const DONE: f32 = 3;
/** An age that is later than any. */
export const NOT_YET: i32 = i32.MAX_VALUE;

/** How far each of a session's objectives has come. It lasts as a `Vec3` does. */
@unmanaged
export class Stages {
  static of(session: Entity): Stages {
    return changetype<Stages>(Progress.of(session).stages);
  }

  saveTo(session: Entity): void {
    Progress.of(session).stages = this.values;
  }

  isWaiting(index: i32): bool {
    return this.values.get(index) === WAITING;
  }

  isDone(index: i32): bool {
    return this.values.get(index) >= DONE;
  }

  isOpen(index: i32): bool {
    return this.values.get(index) === OPEN;
  }

  doneAt(index: i32): i32 {
    return (this.values.get(index) - DONE) as i32;
  }

  /** The age at which the last of those before it was done: -1 if it has none, and `NOT_YET` while it waits. */
  opensAfter(objective: Objective): i32 {
    let latest = -1;
    for (let left = objective.after; left !== 0; left &= left - 1) {
      const earlier = ctz(left) as i32;
      latest = max(latest, this.isDone(earlier) ? this.doneAt(earlier) : NOT_YET);
    }
    return latest;
  }

  open(index: i32): void {
    this.values.set(index, OPEN);
  }

  withdraw(index: i32): void {
    this.values.set(index, WITHDRAWN);
  }

  complete(index: i32, ageTicks: i32): void {
    this.values.set(index, DONE + (ageTicks as f32));
  }

  @inline private get values(): Floats {
    return changetype<Floats>(this);
  }
}
