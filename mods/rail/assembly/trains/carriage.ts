import { Entity, Quat, Vec3 } from "modyard/sdk";
import { CarsRow, Powered, Wreck } from "../generated";
import { throwPointsBehind } from "../lineside/points";
import { Place } from "../track/place";
import { CarSpec } from "./car-spec";
import { Train } from "./train";

/** One car, for the length of a call. */
export class Carriage {
  /** Set by `Fleet.prepare`, before its train does anything. */
  spec!: CarSpec;
  train: Train | null = null;
  /** 1 if its nose leads its train, and -1 if its tail does. */
  sign: i32 = 1;

  /** `place` is its middle's, facing as it does. It is null when its track has gone. */
  constructor(
    readonly row: CarsRow,
    public place: Place | null,
  ) {}

  get entity(): Entity {
    return this.row.entity;
  }

  /** Its middle's place, facing the way that its train does. */
  get leading(): Place {
    return (this.place as Place).turned(this.sign);
  }

  /** The way that its train faces, in the world. */
  get heading(): Vec3 {
    return this.row.rotation.rotate(Vec3.FORWARD).scale(this.sign as f32);
  }

  /** The share of its motors' pull that it has. */
  get supply(): f32 {
    const power = Wreck.of(this.entity).power;
    if (!this.spec.isElectric) return power;
    const powered = Powered.of(this.entity);
    return powered.on ? power * powered.level : 0;
  }

  /** What is coupled at its nose, for 1, or its tail. */
  coupledAt(end: i32): Entity {
    return end > 0 ? this.row.noseCar : this.row.tailCar;
  }

  couple(end: i32, other: Entity): void {
    if (end > 0) this.row.noseCar = other;
    else this.row.tailCar = other;
  }

  /** Along its train's heading. */
  advance(distanceM: f64): void {
    const from = this.place as Place;
    const place = from.moved(distanceM * this.sign);
    if (place.track !== from.track)
      throwPointsBehind(from.turned(distanceM * this.sign < 0 ? -1 : 1));
    this.place = place;
    this.row.track = place.track.piece.entity;
    this.row.atM = place.atM;
    this.row.facesStart = place.way < 0;
    this.pose();
  }

  /** Its body lies on the line between its bogies, so it cuts the corner as a real one does. */
  pose(): void {
    const spec = this.spec;
    const place = this.place as Place;
    const front = place.moved(spec.frontBogieM).position;
    const rear = place.moved(spec.rearBogieM).position;
    this.row.position = rear.lerp(front, spec.rearBogieM / (spec.rearBogieM - spec.frontBogieM));
    this.row.rotation = Quat.facing(front.subtract(rear));
  }
}
