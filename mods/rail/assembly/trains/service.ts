// A train that drives itself: it calls at each station, and turns back at the last.
import { Entity } from "modyard/sdk";
import { announceAs } from "../announce";
import { network } from "../track/network";
import { closeDoors, hasDoorsOpen, openDoors } from "./doors";
import { effortFor } from "./dynamics";
import { Outlook } from "./outlook";
import { Train } from "./train";

const STARTING_MS2: f32 = 1.1;
/** This near to where it should stop, it is there. */
const THERE_M: f64 = 0.05;

export function serve(train: Train, dt: f32): void {
  train.effort = -1;
  if (train.waitS > 0) {
    dwell(train, dt);
    return;
  }
  const isStopped = train.speedMs === 0;
  // No one is left shut in by a power cut.
  if (isStopped && !train.isPowered) {
    openDoors(train);
    return;
  }
  closeDoors(train);
  if (hasDoorsOpen(train)) return;

  const outlook = new Outlook(train);
  outlook.display(train);
  const toGoM = min(outlook.stationM, outlook.clearM);
  if (toGoM > THERE_M) {
    const wantedMs = outlook.speedToStopIn(toGoM - train.speedMs * dt);
    train.effort = effortFor(train, min((wantedMs - train.speedMs) / dt, STARTING_MS2));
  } else if (isStopped && outlook.stationM <= THERE_M) callAt(train, outlook.station);
  else if (isStopped && outlook.buffersM <= THERE_M) turnAtBuffers(train, outlook);
}

function callAt(train: Train, station: Entity): void {
  const piece = network.pieceOf(station);
  train.lastStop = station;
  train.waitS = piece ? piece.amount : 0;
  openDoors(train);
  train.announce("OnArrive");
  announceAs("station", station, "OnArrive");
  if (isEndOfLine(train)) {
    train.reverse();
    // A line with one station is worked from end to end.
    if (isEndOfLine(train)) train.reverse();
  }
  new Outlook(train).display(train);
}

function isEndOfLine(train: Train): bool {
  const outlook = new Outlook(train);
  return outlook.buffersM < Infinity && outlook.station.isNone;
}

/** A station that is too near the buffers for the train's middle to reach is served from here. */
function turnAtBuffers(train: Train, outlook: Outlook): void {
  if (!outlook.station.isNone && outlook.station !== train.lastStop) callAt(train, outlook.station);
  if (new Outlook(train).buffersM <= THERE_M) train.reverse();
}

function dwell(train: Train, dt: f32): void {
  train.waitS = max<f32>(train.waitS - dt, 0);
  if (train.waitS > 0) return;
  train.announce("OnDepart");
  announceAs("station", train.lastStop, "OnDepart");
}
