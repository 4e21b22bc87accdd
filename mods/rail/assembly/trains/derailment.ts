// A derailed train's cars are ordinary dynamic bodies. They remember their places on the track.
import { bodies, Entity } from "modyard/sdk";
import { Sounds } from "../generated";
import { Carriage } from "./carriage";
import { strainCoupler } from "./coupler";
import { openDoors } from "./doors";
import { Train } from "./train";

/** A train in service is put back after this long. */
const RECOVERY_S: f32 = 60;
/** Changing a body costs fuel for each part, so a long train takes a few ticks. */
const PARTS_PER_TICK: i32 = 100;

export function derail(train: Train): void {
  if (train.isDerailed) return;
  train.isDerailed = true;
  train.waitS = RECOVERY_S;
  train.announce("OnDerailed");
  Sounds.derail.play(train.cars[0].row.position);
}

export function rerail(train: Train): void {
  if (!train.isDerailed || !train.hasTrack) return;
  train.isDerailed = false;
  train.speedMs = 0;
  train.waitS = 0;
  train.lastStop = Entity.NONE;
}

/** One tick's work of taking cars off the rails, and of putting them back. */
export class Recovery {
  private partsLeft: i32 = PARTS_PER_TICK;

  /** Gives whether the whole train is on the rails. */
  attend(train: Train, dt: f32): bool {
    let looseCars = 0;
    for (let index = 0; index < train.cars.length; index++) {
      const car = train.cars[index];
      if (car.row.isLoose !== train.isDerailed) this.change(car, train, dt);
      if (!car.row.isLoose) continue;
      looseCars++;
      if (index > 0) strainCoupler(train.cars[index - 1], car, dt);
    }
    if (!train.isDerailed) return looseCars === 0;

    train.effort = 0;
    if (looseCars === train.cars.length) train.speedMs = 0;
    openDoors(train);
    train.waitS = max<f32>(train.waitS - dt, 0);
    if (train.waitS === 0 && train.isInService) rerail(train);
    return false;
  }

  /** A car that must wait its turn to leave the rails rolls on meanwhile. */
  private change(car: Carriage, train: Train, dt: f32): void {
    if (this.partsLeft <= 0) {
      if (train.isDerailed && car.place) car.advance(train.speedMs * dt);
      return;
    }
    if (!train.isDerailed && !car.place) return;
    this.partsLeft -= car.spec.parts;
    bodies.setKinematic(car.entity, !train.isDerailed);
    car.row.isLoose = train.isDerailed;
    car.row.hasParted = false;
    if (!train.isDerailed) car.pose();
  }
}
