// How each of the reference figures is measured. Each starts from rest, on level ground.
import { distanceM, MS_PER_MPH, TICK_S } from "./track.mjs";

const THIRTY_MS = 30 * MS_PER_MPH;
const SIXTY_MS = 60 * MS_PER_MPH;
const RECOVERED_RAD = (5 * Math.PI) / 180;
const RECOVERED_RADS = 0.2;

/** Seconds at full throttle. */
export function noughtToSixty(drive) {
  return drive.reach(SIXTY_MS);
}

/** In mph, at full throttle, once a second adds less than 0.05 m/s. */
export function topSpeed(drive) {
  for (let before = -1; drive.speedMs - before >= 0.05; drive.hold({ throttle: 1 }, 1)) {
    before = drive.speedMs;
  }
  return drive.speedMs / MS_PER_MPH;
}

/** Metres from full brake at 60 mph to 0.5 m/s. It goes on from `noughtToSixty`. */
export function sixtyToNought(drive) {
  const from = drive.position;
  drive.until({ brake: 1 }, () => drive.speedMs < 0.5);
  return distanceM(from, drive.position);
}

/** The diameter in metres of the circle that it settles on, at full lock and 10 m/s. */
export function turningCircle(drive) {
  drive.reach(10);
  drive.cruise(10, 1, 3);
  return (2 * drive.speedMs) / Math.abs(drive.yawRads);
}

/** The fastest spin, in rad/s, in 1.5 s of full lock and the handbrake from 30 mph. */
export function handbrakeYaw(drive) {
  drive.reach(THIRTY_MS);
  drive.player.hold("jump");
  let peakRads = 0;
  for (let tick = 0; tick < 1.5 / TICK_S; tick++) {
    drive.hold({ steer: 1 }, TICK_S);
    peakRads = Math.max(peakRads, Math.abs(drive.yawRads));
  }
  return peakRads;
}

/**
 * Half a second of the same, and then hands off. Seconds until it points within 5° of its path and
 * turns at under 0.2 rad/s.
 */
export function slideRecovery(drive) {
  drive.reach(THIRTY_MS);
  drive.player.hold("jump");
  drive.hold({ steer: 1 }, 0.5);
  drive.player.release("jump");
  const isStraight = () => drive.slideRad < RECOVERED_RAD;
  return drive.until({}, () => isStraight() && Math.abs(drive.yawRads) < RECOVERED_RADS);
}
