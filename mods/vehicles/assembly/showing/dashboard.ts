import { Entity, ui } from "modyard/sdk";
import { Shown, WreckStage } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { REVERSE } from "../specs/drivetrain-spec";

const MPH_PER_MS: f32 = 2.23694;
const FASTEST_MPH: i32 = 999;
const HIGHEST_GEAR: i32 = 32;
const WARNINGS = ["", "Engine damaged", "On fire", "Wrecked"];

// Each text is made once, so that a dashboard makes no garbage.
const figures: string[] = [];
const labels: string[] = [];

function figureOf(mph: i32): string {
  const shown = min(mph, FASTEST_MPH);
  while (figures.length <= shown) figures.push(`${figures.length}`);
  return figures[shown];
}

function labelOf(gear: i32): string {
  if (gear === REVERSE) return "mph\nReverse";
  const shown = min(max(gear, 0), HIGHEST_GEAR);
  while (labels.length <= shown) labels.push(`mph\nGear ${labels.length}`);
  return labels[shown];
}

/** The bar under the speed is the engine's revs. */
export function showDashboard(car: Shown, spec: CarSpec, driver: Entity): void {
  const speedMs = sqrt(car.velocityX * car.velocityX + car.velocityZ * car.velocityZ);
  const figure = figureOf(nearest(speedMs * MPH_PER_MS) as i32);
  ui.dial(driver, figure, labelOf(car.gear), car.engineRads / spec.engine.redlineRads);
  if (spec.assists.hasNitro) ui.bar(driver, "Boost", car.nitro);
  if (car.stage !== WreckStage.Sound) ui.text(driver, WARNINGS[car.stage]);
  if (car.stage === WreckStage.Wrecked) return;
  // Water and heat stop an engine that has not been damaged.
  if (car.power === 0) ui.text(driver, "Engine dead");
  else if (car.radiatorHoled) ui.text(driver, "Radiator holed");
  if (car.lostWheels !== 0) ui.text(driver, "Wheel lost");
  else if (car.flatTyres !== 0) ui.text(driver, "Flat tyre");
}
