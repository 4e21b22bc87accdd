import { keyvalues, ui } from "modyard/sdk";
import { Powered, Shown } from "../generated";
import { specOf } from "../trains/car-spec";

const MPH_PER_MS: f32 = 2.23694;
/** So that a driver who holds the limit is not nagged. */
const TOLERANCE_MS: f32 = 1;

function mph(speedMs: f32): i32 {
  return Mathf.round(abs(speedMs) * MPH_PER_MS) as i32;
}

export function showDashboard(cab: Shown): void {
  const driver = cab.driver;
  if (cab.isDerailed) {
    ui.text(driver, "Derailed");
    return;
  }
  const direction = cab.isBacking ? "Reverse" : "Forward";
  const fraction = abs(cab.speedMs) / specOf(cab.entity).topMs;
  ui.dial(driver, `${mph(cab.speedMs)}`, `mph\n${direction}`, fraction);
  const advice = cab.speedMs > cab.safeMs + TOLERANCE_MS ? "Brake! Limit" : "Limit";
  ui.text(driver, `${advice} ${mph(cab.safeMs)} mph`);
  if (!cab.nextStop.isNone) {
    const title = keyvalues.text(cab.nextStop, "title");
    const awayM = Mathf.round(cab.nextStopM) as i32;
    ui.text(driver, `${title === "" ? "Next stop" : title} in ${awayM} m`);
  }
  if (cab.doors > 0) ui.text(driver, "Doors open");
  if (!Powered.of(cab.entity).on) ui.text(driver, "No power");
}
