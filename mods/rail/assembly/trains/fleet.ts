// Sorts the cars into trains, by following their couplings.
import { Entity } from "modyard/sdk";
import { Cars } from "../generated";
import { network } from "../track/network";
import { Place } from "../track/place";
import { hasSpec, specOf } from "./car-spec";
import { Carriage } from "./carriage";
import { MAX_CARS, Train } from "./train";

/** After a fault every car's class must be read again, which is too much for one tick. */
const SPECS_PER_TICK: i32 = 4;

export class Fleet {
  readonly trains: Train[] = [];
  private readonly cars: Carriage[] = [];
  private readonly byId: Map<u32, Carriage> = new Map();
  private specsLeft: i32 = SPECS_PER_TICK;

  constructor(rows: Cars) {
    network.vacate();
    for (let index = 0; index < rows.length; index++) {
      const row = rows.at(index);
      const track = network.trackOf(row.track);
      const way = row.facesStart ? -1 : 1;
      const place = track ? new Place(track, min<f64>(row.atM, track.spline.lengthM), way) : null;
      const car = new Carriage(row, place);
      this.cars.push(car);
      this.byId.set(row.entity.id, car);
      network.occupy(row.entity, row.track, row.atM, row.lengthM);
    }
    for (let index = 0; index < this.cars.length; index++) {
      if (!this.cars[index].train) this.trains.push(this.trainOf(this.cars[index]));
    }
  }

  carOf(entity: Entity): Carriage | null {
    return this.byId.has(entity.id) ? this.byId.get(entity.id) : null;
  }

  /** Gives each car its spec. If that is false, the train must wait its turn. */
  prepare(train: Train): bool {
    for (let index = 0; index < train.cars.length; index++) {
      const car = train.cars[index];
      if (!hasSpec(car.entity) && this.specsLeft-- <= 0) return false;
      car.spec = specOf(car.entity);
      car.row.lengthM = car.spec.lengthM;
    }
    return true;
  }

  private trainOf(first: Carriage): Train {
    first.sign = first.row.isBacking ? -1 : 1;
    const cars = [first];
    this.extend(cars, -1);
    cars.reverse();
    this.extend(cars, 1);
    return new Train(cars.reverse());
  }

  /** Adds the cars that are coupled beyond the last in the list: ahead for 1, and behind for -1. */
  private extend(cars: Carriage[], towards: i32): void {
    while (cars.length < MAX_CARS) {
      const car = cars[cars.length - 1];
      const next = this.carOf(car.coupledAt(car.sign * towards));
      if (!next || next.train || cars.includes(next)) return;
      // A coupling counts only if both cars agree, so none can hitch itself to another's train.
      const nearEnd = next.coupledAt(1) === car.entity ? 1 : -1;
      if (next.coupledAt(nearEnd) !== car.entity) return;
      next.sign = -nearEnd * towards;
      cars.push(next);
    }
  }
}
