import { Action, Controls, Entity, Grip, Vec3 } from "modyard/sdk";
import { Guns, Thrown } from "./generated";

const REACH_M: f32 = 12;
const CARRY_M: f32 = 2.6;
/** What is carried floats a little below the line of sight, so that its holder can see past it. */
const SAG_M: f32 = 0.25;
/** Each second it closes this many times the gap to where it should be. */
const PULL: f32 = 12;
const CARRY_MS: f32 = 14;
const THROW_MS: f32 = 20;
const LOFT: f32 = 0.12;

export function work(guns: Guns): void {
  while (guns.next()) {
    const holder = Controls.of(guns.entity);
    const grip = Grip.of(guns.entity);
    if (holder.wasPressed(Action.Primary)) {
      // With nothing in hand, it punts whatever is in the way.
      const thing = grip.held.isNone ? grip.grab(REACH_M) : grip.held;
      if (!thing.isNone) launch(thing, grip, holder);
    } else if (grip.held.isNone) {
      if (holder.wasPressed(Action.Secondary)) grip.grab(REACH_M);
    } else if (holder.wasPressed(Action.Secondary)) {
      grip.release();
    } else {
      carry(grip, holder);
    }
  }
}

function carry(grip: Grip, holder: Controls): void {
  const place = holder.eye.addScaled(holder.aim, CARRY_M).addScaled(Vec3.DOWN, SAG_M);
  grip.steer(place.subtract(grip.position).scale(PULL).limit(CARRY_MS));
}

function launch(thing: Entity, grip: Grip, holder: Controls): void {
  grip.steer(holder.aim.addScaled(Vec3.UP, LOFT).scale(THROW_MS));
  grip.release();
  Thrown.raise(thing, holder.player);
}
