import { Entity } from "modyard/sdk";
import { announceAs } from "../announce";
import { Points } from "../generated";
import { network } from "../track/network";
import { Place } from "../track/place";
import { TrackEnd } from "../track/track-end";

/** Points are locked while a car is this close to them. */
const FOULING_M: f64 = 2;

function setPoints(points: Entity, isRight: bool): void {
  if (!Points.isOn(points) || Points.of(points).isRight === isRight) return;
  Points.of(points).isRight = isRight;
  Points.of(points).wantsRight = isRight;
  announceAs("points", points, isRight ? "OnRight" : "OnLeft");
}

/** A car that has left a branch through the fork ahead of `from` pushes the points over. */
export function throwPointsBehind(from: Place): void {
  const branch = from.track.endTowards(from.way);
  const fork = branch.onward;
  if (fork && fork.isFork) setPoints(fork.points, fork.exits[1] === branch);
}

function hasCarAt(end: TrackEnd): bool {
  for (let index = 0; index < end.track.occupants.length; index++) {
    const car = end.track.occupants[index];
    if (abs(car.atM - end.atM) < car.lengthM / 2 + FOULING_M) return true;
  }
  return false;
}

export function changeWhenFree(points: Entity, isRight: bool): void {
  const fork = network.forkOf(points);
  if (fork && (hasCarAt(fork) || fork.exits.some((end: TrackEnd): bool => hasCarAt(end)))) return;
  setPoints(points, isRight);
}
