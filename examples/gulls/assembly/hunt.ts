import { Entity, Vec3 } from "modyard/sdk";
import { Hunters, Snacks, Snatched } from "./generated";

const SECONDS_TO_GET_HUNGRY: f32 = 240;
const SIGHT_M: f32 = 60;
const REACH_M: f32 = 1;

/** The row of the nearest snack in sight that is not covered, or -1. */
function nearestSnack(snacks: Snacks, position: Vec3): i32 {
  let nearest = -1;
  let nearestM = SIGHT_M;
  for (let index = 0; index < snacks.length; index++) {
    const snack = snacks.at(index);
    const distanceM = snack.position.distanceTo(position);
    if (snack.covered || distanceM >= nearestM) continue;
    nearest = index;
    nearestM = distanceM;
  }
  return nearest;
}

export function hunt(gulls: Hunters, snacks: Snacks, dt: f32): void {
  while (gulls.next()) {
    gulls.hunger = Mathf.min(gulls.hunger + dt / SECONDS_TO_GET_HUNGRY, 1);
    gulls.target = Entity.NONE;
    const row = gulls.hunger < 1 ? -1 : nearestSnack(snacks, gulls.position);
    if (row < 0) continue;

    const snack = snacks.at(row);
    if (snack.position.distanceTo(gulls.position) > REACH_M) {
      gulls.target = snack.entity;
    } else {
      gulls.hunger = 0;
      Snatched.raise(gulls.entity, snack.entity);
    }
  }
}
