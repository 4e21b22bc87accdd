// m·dv/dt = traction - brake - m·g·grade - rolling - drag, for the train as one mass.
import { approach, clamp, limit } from "modyard/sdk";
import { MAX_SPEED_MS } from "./car-spec";
import { Train } from "./train";

const GRAVITY_MS2: f32 = 9.81;
const AIR_KGM3: f32 = 1.2;
/** Steel wheels on steel rails pass no more than this share of their load. */
const ADHESION: f32 = 0.3;

/** The most that its motors can pull at its present speed. */
function tractionN(train: Train): f32 {
  const speedMs = abs(train.speedMs);
  let forceN: f32 = 0;
  for (let index = 0; index < train.cars.length; index++) {
    const car = train.cars[index];
    if (train.speedMs >= car.spec.topMs) continue;
    forceN += car.supply * min(car.spec.tractionN, car.spec.powerW / max<f32>(speedMs, 0.1));
  }
  return min(forceN, ADHESION * train.massKg * GRAVITY_MS2);
}

export function brakeN(train: Train): f32 {
  let forceN: f32 = 0;
  for (let index = 0; index < train.cars.length; index++) forceN += train.cars[index].spec.brakeN;
  return min(forceN, ADHESION * train.massKg * GRAVITY_MS2);
}

/** It is positive uphill. */
function gradeN(train: Train): f32 {
  let forceN: f32 = 0;
  for (let index = 0; index < train.cars.length; index++) {
    const car = train.cars[index];
    forceN += car.row.massKg * GRAVITY_MS2 * car.heading.y;
  }
  return forceN;
}

/** Only the first car meets the air. */
function resistanceN(train: Train): f32 {
  let forceN: f32 = 0.5 * AIR_KGM3 * train.cars[0].spec.dragM2 * train.speedMs * train.speedMs;
  for (let index = 0; index < train.cars.length; index++) {
    const car = train.cars[index];
    forceN += car.spec.rolling * car.row.massKg * GRAVITY_MS2;
  }
  return forceN;
}

/** The effort that comes nearest to giving an acceleration. */
export function effortFor(train: Train, accelerationMs2: f32): f32 {
  const neededN = train.massKg * accelerationMs2 + gradeN(train) + resistanceN(train);
  const mostN = neededN > 0 ? tractionN(train) : brakeN(train);
  return clamp(neededN / max<f32>(mostN, 1), -1, 1);
}

export function accelerate(train: Train, dt: f32): void {
  const effort = train.effort;
  const drivingN = (effort > 0 ? effort * tractionN(train) : 0) - gradeN(train);
  const opposingN = (effort < 0 ? -effort * brakeN(train) : 0) + resistanceN(train);
  // Brakes and resistance stop it and hold it, but never turn it back.
  const unopposedMs = train.speedMs + (drivingN / train.massKg) * dt;
  train.speedMs = limit(approach(unopposedMs, 0, (opposingN / train.massKg) * dt), MAX_SPEED_MS);
}
