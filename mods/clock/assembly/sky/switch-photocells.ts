import { Fields, Photocells } from "../generated";

/** It takes this much more light to switch one off, so that a passing cloud cannot make it blink. */
const HYSTERESIS: f32 = 1.5;

export function switchPhotocells(photocells: Photocells): void {
  const lux = Fields.ambientLight.background;
  while (photocells.next()) {
    if (photocells.on) {
      if (lux >= HYSTERESIS * photocells.thresholdLux) photocells.on = false;
    } else if (lux < photocells.thresholdLux) {
      photocells.on = true;
    }
  }
}
