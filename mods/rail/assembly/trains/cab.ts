// A player at the controls.
import { Action, Controls, Entity } from "modyard/sdk";
import { Carriage } from "./carriage";
import { closeDoors, hasDoorsOpen, openDoors } from "./doors";
import { Outlook } from "./outlook";
import { Train } from "./train";

const DOORS = Action.Jump;
const REVERSER = Action.Sprint;
/** Slower than this, and with no power on, it holds itself on its brakes. */
const STANDING_MS: f32 = 0.05;

/** The car that it is driven from. Whoever took a cab first keeps the train. */
export function findCab(train: Train): Carriage | null {
  let found: Carriage | null = null;
  for (let index = 0; index < train.cars.length; index++) {
    const car = train.cars[index];
    const player = Controls.of(car.entity).player;
    if (player !== car.row.driver) car.row.driver = Entity.NONE;
    if (!player.isNone && (!found || !car.row.driver.isNone)) found = car;
  }
  return found;
}

export function drive(train: Train, cab: Carriage): void {
  const controls = Controls.of(cab.entity);
  const isStanding = abs(train.speedMs) < STANDING_MS;
  if (cab.row.driver.isNone && isStanding && cab.sign < 0) train.reverse();
  cab.row.driver = controls.player;
  train.waitS = 0;

  if (isStanding && controls.wasPressed(REVERSER)) train.reverse();
  if (isStanding && controls.wasPressed(DOORS)) {
    if (hasDoorsOpen(train)) closeDoors(train);
    else openDoors(train);
  }
  if (controls.throttle > 0) {
    closeDoors(train);
    if (!isStanding) train.lastStop = Entity.NONE;
  }

  if (hasDoorsOpen(train) || (isStanding && controls.throttle === 0)) train.effort = -1;
  else train.effort = controls.brake > 0 ? -controls.brake : controls.throttle;
  new Outlook(train).display(train);
}
