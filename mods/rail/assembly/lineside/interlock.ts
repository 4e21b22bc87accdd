// Works the signals and points, from their inputs and from where the trains are.
import { Entity, Signals } from "modyard/sdk";
import { announceAs } from "../announce";
import { Forks, Occupants, Points, Posts, RailwayRole, Signal } from "../generated";
import { network } from "../track/network";
import { Route } from "../track/route";
import { changeWhenFree } from "./points";

const LONGEST_BLOCK_M: f64 = 2000;
const NO_CARS: Entity[] = [];

export function interlock(inputs: Signals, posts: Posts, forks: Forks, cars: Occupants): void {
  while (inputs.next()) obey(inputs.entity, inputs.port);
  if (!network.isOpen) return;
  network.vacate();
  while (cars.next()) network.occupy(cars.entity, cars.track, cars.atM, cars.lengthM);

  while (forks.next()) {
    const wantsRight = Points.of(forks.entity).wantsRight;
    if (wantsRight !== forks.isRight) changeWhenFree(forks.entity, wantsRight);
  }
  while (posts.next()) {
    const signal = Signal.of(posts.entity);
    const isClear = !signal.isHeld && isBlockFree(posts.entity);
    if (isClear === posts.isClear) continue;
    signal.isClear = isClear;
    announceAs("signal", posts.entity, isClear ? "OnClear" : "OnDanger");
  }
}

/** Other classes have inputs of these names too. */
function obey(entity: Entity, input: string): void {
  if (input === "Hold" || input === "Release") {
    if (Signal.isOn(entity)) Signal.of(entity).isHeld = input === "Hold";
  } else if (Points.isOn(entity)) {
    const points = Points.of(entity);
    points.wantsRight = input === "Toggle" ? !points.wantsRight : input === "SetRight";
  }
}

/** Its block runs to the next signal for the same direction. */
function isBlockFree(signal: Entity): bool {
  const piece = network.pieceOf(signal);
  const place = piece ? piece.place : null;
  if (!place) return false;
  const route = new Route(place, LONGEST_BLOCK_M);
  const next = route.next(RailwayRole.Signal, 0.01);
  // The only signal on a loop would otherwise be held by the very train that waits at it.
  const blockM = next.entity === signal ? next.distanceM / 2 : next.distanceM;
  return route.nextCar(NO_CARS).distanceM >= min(blockM, LONGEST_BLOCK_M);
}
