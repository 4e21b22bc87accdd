// Puts each new car on the track that it was placed over.
import { bodies, keyvalues, log, Vec3 } from "modyard/sdk";
import { Arrivals, Car, Stranded } from "../generated";
import { network } from "../track/network";
import { specOf } from "./car-spec";

const REACH_M: f32 = 2;
const ARRIVALS_PER_CALL: i32 = 2;

export function arrive(arrivals: Arrivals): void {
  if (!network.isOpen) return;
  let left = min(ARRIVALS_PER_CALL, network.searchesPerCall);
  while (left > 0 && arrivals.next()) {
    const entity = arrivals.entity;
    // Only a class can hand its entities over: the component alone gives no authority.
    if (!bodies.mayBreak(entity)) continue;
    left--;
    const spec = specOf(entity);
    if (spec.parts === 0) continue;
    const facing = arrivals.rotation.rotate(Vec3.FORWARD);
    const place = spec.canRun ? network.nearestPlace(arrivals.position, facing, REACH_M) : null;
    if (place) {
      const car = Car.addTo(entity);
      car.track = place.track.piece.entity;
      car.atM = place.atM;
      car.facesStart = place.way < 0;
      car.lengthM = spec.lengthM;
      car.isInService = keyvalues.flag(entity, "service");
    } else if (!spec.canRun || !network.isBusy) {
      const reason = spec.canRun
        ? "has no track within 2 m of its origin"
        : 'needs "vehicle.rail" and kinematic motion in its class';
      log(`The rail car that is ${entity.toString()} ${reason}, so it is only a prop.`);
      Stranded.addTo(entity);
      bodies.setKinematic(entity, false);
    }
  }
}
