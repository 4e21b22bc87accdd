import { Settings } from "../generated";
import { cos, Orbits, RAD_PER_DEGREE, sin, wrapped } from "./orbits";

const EARTHS_TILT: f64 = 23.436;

/** Local sidereal time, in degrees. */
export function starAngle(orbits: Orbits): f64 {
  return wrapped(orbits.hourAngle + orbits.meanSun + Settings.longitude);
}

/** Where something is in the town's sky, in degrees, from where it is against the ecliptic. */
export class Sighting {
  readonly altitude: f64;
  /** Clockwise from north. */
  readonly azimuth: f64;

  constructor(orbits: Orbits, longitude: f64, latitude: f64) {
    const equinox = cos(latitude) * cos(longitude);
    const solstice = cos(latitude) * sin(longitude);
    const equator = solstice * cos(EARTHS_TILT) - sin(latitude) * sin(EARTHS_TILT);
    const pole = solstice * sin(EARTHS_TILT) + sin(latitude) * cos(EARTHS_TILT);

    const turned = starAngle(orbits);
    const meridian = equinox * cos(turned) + equator * sin(turned);
    const east = equator * cos(turned) - equinox * sin(turned);
    const north = pole * cos(Settings.latitude) - meridian * sin(Settings.latitude);
    const up = pole * sin(Settings.latitude) + meridian * cos(Settings.latitude);
    this.altitude = Math.atan2(up, Math.hypot(east, north)) / RAD_PER_DEGREE;
    this.azimuth = wrapped(Math.atan2(east, north) / RAD_PER_DEGREE);
  }
}
