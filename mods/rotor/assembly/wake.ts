// Starts a rotor when a pilot gets in or the helicopter starts to fall, and parks one that has stopped.
import { Controls, physics } from "modyard/sdk";
import { Flight, Parked, Turning } from "./generated";
import { forgetSpec } from "./rotor-spec";

/** Falling this fast, the air turns the rotor. */
export const WINDMILL_MS: f32 = 1;
/** Reading a class takes as much fuel as many ticks of flight. */
const STARTS_PER_CALL: i32 = 2;

export function wake(parked: Parked, turning: Turning): void {
  let starts = 0;
  while (parked.next()) {
    // Only a class can hand its entities over: the component alone gives no authority.
    if (!physics.mayPush(parked.entity)) continue;
    const hasPilot = !Controls.of(parked.entity).player.isNone;
    const isFalling = parked.velocityY < -WINDMILL_MS && starts < STARTS_PER_CALL;
    if (!hasPilot && !isFalling) continue;
    Flight.addTo(parked.entity);
    starts++;
  }
  while (turning.next()) {
    if (turning.spin > 0 || !Controls.of(turning.entity).player.isNone) continue;
    Flight.removeFrom(turning.entity);
    forgetSpec(turning.entity);
  }
}
