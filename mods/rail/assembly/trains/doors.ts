import { approach, bodies } from "modyard/sdk";
import { RailwayRole, Sounds } from "../generated";
import { network } from "../track/network";
import { Route } from "../track/route";
import { Sides } from "./car-spec";
import { Carriage } from "./carriage";
import { Train } from "./train";

const SLIDE_S: f32 = 1.5;
/** Things pass through a door that is at least this far open. */
const PASSABLE: f32 = 0.5;
/** A station this far to one side of the track has its platform there. */
const OFF_CENTRE_M: f32 = 0.5;

/** On the platform's side at a station, and otherwise on both. */
export function openDoors(train: Train): void {
  if (train.cars.every((car: Carriage): bool => car.row.wantsDoorsOpen)) return;
  const platformM: f32 = train.isDerailed ? 0 : platformRightwardM(train);
  for (let index = 0; index < train.cars.length; index++) {
    const car = train.cars[index];
    car.row.wantsDoorsOpen = true;
    if (car.row.doors > 0) continue;
    const side = platformM * (car.sign as f32) > 0 ? Sides.Right : Sides.Left;
    car.row.doorSides = abs(platformM) < OFF_CENTRE_M ? Sides.Both : side;
  }
}

export function closeDoors(train: Train): void {
  for (let index = 0; index < train.cars.length; index++) {
    const row = train.cars[index].row;
    if (row.wantsDoorsOpen && row.doors > 0) Sounds.doors.play(row.position);
    row.wantsDoorsOpen = false;
  }
}

export function hasDoorsOpen(train: Train): bool {
  return train.cars.some((car: Carriage): bool => car.row.doors > 0);
}

export function moveDoors(train: Train, dt: f32): void {
  for (let index = 0; index < train.cars.length; index++) {
    const car = train.cars[index];
    if (car.spec.doors.length === 0) continue;
    const wasPassable = car.row.doors >= PASSABLE;
    car.row.doors = approach(car.row.doors, car.row.wantsDoorsOpen ? 1 : 0, dt / SLIDE_S);
    const isPassable = car.row.doors >= PASSABLE;
    if (isPassable !== wasPassable) setDoorsSolid(car, !isPassable);
  }
}

function setDoorsSolid(car: Carriage, isSolid: bool): void {
  for (let index = 0; index < car.spec.doors.length; index++) {
    const door = car.spec.doors[index];
    if (door.side & car.row.doorSides) bodies.setSolid(car.entity, door.part, isSolid);
  }
}

/** It is 0 unless a station lies alongside the train. */
function platformRightwardM(train: Train): f32 {
  const found = new Route(train.tipAt(-1).turned(-1), train.lengthM).next(RailwayRole.Station);
  const station = found.distanceM <= train.lengthM ? network.pieceOf(found.entity) : null;
  const place = station ? station.place : null;
  if (!station || !place) return 0;
  return place.rightwardM(station.position) * ((place.way * found.way) as f32);
}
