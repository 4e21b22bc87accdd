// How each of the reference figures is measured. Each starts from rest, on level ground.
import { distanceM, MS_PER_MPH, TICK_S } from "./track.mjs";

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

/**
 * At 20 m/s: full lock and the handbrake for half a second, with no throttle, and then hands off.
 * It has recovered once it points within 5° of its path and turns at under 0.2 rad/s.
 */
export function handbrakeTurn(drive) {
  drive.reach(20);
  let peakYawRads = 0;
  const watch = () => {
    peakYawRads = Math.max(peakYawRads, Math.abs(drive.yawRads));
  };
  drive.player.hold("jump");
  for (let tick = 0; tick < 30; tick++) {
    drive.hold({ steer: 1 }, TICK_S);
    watch();
  }
  drive.player.release("jump");
  const recoveryS = drive.until({}, () => {
    watch();
    return drive.slideRad < RECOVERED_RAD && Math.abs(drive.yawRads) < RECOVERED_RADS;
  });
  return { peakYawRads, recoveryS };
}
