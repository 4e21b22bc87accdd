// Coupled cars. Each keeps a copy of what they share, so a train can be split or joined anywhere.
import { Entity } from "modyard/sdk";
import { announce } from "../announce";
import { Place } from "../track/place";
import { Carriage } from "./carriage";

export const MAX_CARS: i32 = 16;

export class Train {
  readonly entities: Entity[] = [];
  lengthM: f32 = 0;
  massKg: f32 = 0;

  /** Along its heading. It is negative when it rolls back. */
  speedMs: f32;
  /** From -1, full brake, to 1, full power. */
  effort: f32 = 0;
  isInService: bool = false;
  isDerailed: bool = false;
  /** At a station, or until it is put back on the rails. */
  waitS: f32;
  lastStop: Entity;

  /** `cars` go from its head to its tail. */
  constructor(readonly cars: Carriage[]) {
    this.speedMs = cars[0].row.speedMs;
    this.waitS = cars[0].row.waitS;
    this.lastStop = cars[0].row.lastStop;
    for (let index = 0; index < cars.length; index++) {
      const car = cars[index];
      car.train = this;
      this.entities.push(car.entity);
      this.lengthM += car.row.lengthM;
      this.massKg += max<f32>(car.row.massKg, 1);
      if (car.row.isInService) this.isInService = true;
      if (car.row.isDerailed) this.isDerailed = true;
    }
  }

  get hasTrack(): bool {
    return this.cars.every((car: Carriage): bool => car.place !== null);
  }

  get isPowered(): bool {
    return this.cars.some((car: Carriage): bool => car.spec.tractionN * car.supply > 0);
  }

  get middle(): Place {
    return this.cars[0].leading.moved((this.cars[0].spec.lengthM - this.lengthM) / 2);
  }

  /** Its first car for 1, and its last for -1. */
  carAt(end: i32): Carriage {
    return this.cars[end > 0 ? 0 : this.cars.length - 1];
  }

  /** The very end of that car, facing out. */
  tipAt(end: i32): Place {
    const car = this.carAt(end);
    return car.leading.turned(end).moved(car.spec.lengthM / 2);
  }

  reverse(): void {
    this.cars.reverse();
    for (let index = 0; index < this.cars.length; index++) this.cars[index].sign *= -1;
    // Negating would turn a standstill into -0.
    this.speedMs = 0 - this.speedMs;
  }

  /** From each car, so that any of them can be wired. */
  announce(output: string): void {
    for (let index = 0; index < this.cars.length; index++) announce(this.entities[index], output);
  }

  save(): void {
    for (let index = 0; index < this.cars.length; index++) {
      const row = this.cars[index].row;
      row.isBacking = this.cars[index].sign < 0;
      row.speedMs = this.speedMs;
      row.effort = this.effort;
      row.isInService = this.isInService;
      row.isDerailed = this.isDerailed;
      row.waitS = this.waitS;
      row.lastStop = this.lastStop;
    }
  }
}
