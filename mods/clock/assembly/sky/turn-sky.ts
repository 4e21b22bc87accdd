import { Calendar, Fields, Memo, MemoSun, OnSunrise, OnSunset, Settings } from "../generated";
import { daylightLux, moonlightLux, sunshineWm2, throughCloud } from "./light";
import { cos, Orbits, RAD_PER_DEGREE, wrapped } from "./orbits";
import { Sighting, starAngle } from "./sighting";

/** Of the sun's centre when its rim, lifted by the air, is on the horizon. */
const SUNRISE_ALTITUDE: f64 = -0.833;
/** The moon is so near that it looks lower from the ground than from the Earth's centre. */
const MOON_PARALLAX: f64 = 0.95;

export function turnSky(): void {
  const orbits = new Orbits(Calendar.world.timeS);
  const sunLongitude = orbits.sunLongitude;
  const moonLongitude = orbits.moonLongitude;
  const sun = new Sighting(orbits, sunLongitude, 0);
  const moon = new Sighting(orbits, moonLongitude, orbits.moonLatitude);
  const moonFromSun = wrapped(moonLongitude - sunLongitude);

  Fields.sunAltitude.background = radians(sun.altitude);
  Fields.sunAzimuth.background = radians(sun.azimuth);
  Fields.moonAltitude.background = radians(moon.altitude - MOON_PARALLAX * cos(moon.altitude));
  Fields.moonAzimuth.background = radians(moon.azimuth);
  Fields.moonPhase.background = (moonFromSun / 360) as f32;
  Fields.starAngle.background = radians(starAngle(orbits));
  Fields.poleAltitude.background = radians(Settings.latitude);

  const share = throughCloud(Fields.cloud.background);
  const lux = daylightLux(sun.altitude) + moonlightLux(moon.altitude, moonFromSun);
  Fields.ambientLight.background = share * lux;
  Fields.sunshine.background = share * sunshineWm2(sun.altitude);

  announce(sun.altitude > SUNRISE_ALTITUDE ? MemoSun.Up : MemoSun.Down);
}

function announce(sun: MemoSun): void {
  const before = Memo.world.sun;
  if (sun === before) return;
  Memo.world.sun = sun;
  if (before === MemoSun.Down) OnSunrise.raise();
  if (before === MemoSun.Up) OnSunset.raise();
}

function radians(degrees: f64): f32 {
  return (degrees * RAD_PER_DEGREE) as f32;
}
