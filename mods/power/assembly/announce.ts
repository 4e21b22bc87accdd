// A town has more lamps than a tick has outputs, so the news of a cut goes out over several calls.
import { catalogue, io, world } from "modyard/sdk";
import { Electrics, OnPowerLost, OnPowerRestored } from "./generated";
import { specOf } from "./grid/spec";

const MOST_IN_A_CALL: i32 = 128;
/** Each class has a turn of this many first, so that an alarm never waits behind a town's lamps. */
const FIRST_TURN: i32 = 4;

/** It moves on in each call, so that not even a mod with many classes is always first. */
let firstRun: i32 = 0;

/** `runs` are the first rows of each class. */
export function announce(things: Electrics, runs: i32[]): void {
  let left = min(min(io.firesLeft(), world.eventsLeft()), MOST_IN_A_CALL);
  let turns = 0;
  for (; turns < runs.length && left > 0; turns++) {
    const run = (firstRun + turns) % runs.length;
    const end = run + 1 < runs.length ? runs[run + 1] : things.length;
    left -= announceRows(things, runs[run], end, min(left, FIRST_TURN));
  }
  firstRun = (firstRun + turns) % runs.length;
  announceRows(things, 0, things.length, left);
}

/** Gives how many had news. */
function announceRows(things: Electrics, first: i32, end: i32, most: i32): i32 {
  let count = 0;
  for (let row = first; row < end && count < most; row++) {
    const thing = things.at(row);
    if (thing.on === thing.wasOn) continue;
    count++;
    thing.wasOn = thing.on;
    const hasOutputs = specOf(catalogue.classOf(thing.entity)).hasOutputs;
    if (hasOutputs) io.output(thing.entity, thing.on ? "OnPowerRestored" : "OnPowerLost");
    if (thing.on) OnPowerRestored.raise(thing.entity);
    else OnPowerLost.raise(thing.entity);
  }
  return count;
}
