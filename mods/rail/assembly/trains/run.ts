// One tick of every train.
import { Signals, world } from "modyard/sdk";
import { Cars, Contact } from "../generated";
import { network } from "../track/network";
import { drive, findCab } from "./cab";
import { readSpec } from "./car-spec";
import { coupleNewCars } from "./coupling";
import { derail, Recovery, rerail } from "./derailment";
import { moveDoors, openDoors } from "./doors";
import { accelerate } from "./dynamics";
import { Fleet } from "./fleet";
import { travel } from "./movement";
import { takeBlows } from "./obstruction";
import { serve } from "./service";
import { Train } from "./train";

/** One car's upgrades are read again this often. */
const REFIT_TICKS: u32 = 60;

export function run(cars: Cars, contacts: Contact, signals: Signals, dt: f32): void {
  if (cars.length === 0 || !network.isOpen) return;
  const tick = world.tick();
  if (tick % REFIT_TICKS === 0) readSpec(cars.at((tick / REFIT_TICKS) % cars.length).entity);

  const fleet = new Fleet(cars);
  const recovery = new Recovery();
  obey(signals, fleet);
  takeBlows(contacts, fleet);
  for (let index = 0; index < fleet.trains.length; index++) {
    const train = fleet.trains[index];
    if (!fleet.prepare(train)) continue;
    if (!train.hasTrack) loseTrack(train);
    if (recovery.attend(train, dt) && train.hasTrack) operate(train, fleet, dt);
    moveDoors(train, dt);
  }
  for (let index = 0; index < fleet.trains.length; index++) fleet.trains[index].save();
}

function operate(train: Train, fleet: Fleet, dt: f32): void {
  coupleNewCars(train, fleet);
  const cab = findCab(train);
  if (cab) drive(train, cab);
  else if (train.isInService) serve(train, dt);
  else park(train);
  accelerate(train, dt);
  if (train.speedMs !== 0) travel(train, fleet, dt);
}

function park(train: Train): void {
  train.effort = -1;
  if (train.speedMs === 0) openDoors(train);
}

/** A track that is only yet to be read, or is hidden for a while, is waited for. */
function loseTrack(train: Train): void {
  for (let index = 0; index < train.cars.length; index++) {
    if (!train.cars[index].row.track.exists) derail(train);
  }
}

function obey(signals: Signals, fleet: Fleet): void {
  while (signals.next()) {
    const car = fleet.carOf(signals.entity);
    if (!car) continue;
    const train = car.train as Train;
    const input = signals.port;
    if (input === "Derail") derail(train);
    else if (input === "Rerail") rerail(train);
    else train.isInService = input === "StartService";
  }
}
