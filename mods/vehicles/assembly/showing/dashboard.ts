import { Entity, ui } from "modyard/sdk";
import { Shown, WreckStage } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { REVERSE } from "../specs/drivetrain-spec";

const MPH_PER_MS: f32 = 2.23694;
const WARNINGS = ["", "Engine damaged", "On fire", "Wrecked"];

/** The bar under the speed is the engine's revs. */
export function showDashboard(car: Shown, spec: CarSpec, driver: Entity): void {
  const mph = Mathf.round(Mathf.hypot(car.velocityX, car.velocityZ) * MPH_PER_MS) as i32;
  const gear = car.gear === REVERSE ? "Reverse" : `Gear ${car.gear}`;
  ui.dial(driver, `${mph}`, `mph\n${gear}`, car.engineRads / spec.engine.redlineRads);
  if (spec.assists.hasNitro) ui.bar(driver, "Boost", car.nitro);
  if (car.stage !== WreckStage.Sound) ui.text(driver, WARNINGS[car.stage]);
  if (car.lostWheels !== 0) ui.text(driver, "Wheel lost");
  else if (car.flatTyres !== 0) ui.text(driver, "Flat tyre");
}
