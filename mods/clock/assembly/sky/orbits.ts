// Where the sun and moon are along the ecliptic, from the largest terms of the usual series.

export const RAD_PER_DEGREE: f64 = Math.PI / 180;
const NOON_ON_1_JANUARY_2000_S: f64 = 946_728_000;

export function sin(degrees: f64): f64 {
  return Math.sin(degrees * RAD_PER_DEGREE);
}

export function cos(degrees: f64): f64 {
  return Math.cos(degrees * RAD_PER_DEGREE);
}

/** From 0 up to 360. */
export function wrapped(degrees: f64): f64 {
  return degrees - 360 * floor(degrees / 360);
}

/** The orbits at one moment. Every angle is in degrees, and the tide's waves are built of them too. */
export class Orbits {
  /** How far west of Greenwich the mean sun is. */
  readonly hourAngle: f64;
  readonly meanSun: f64;
  readonly sunPerigee: f64;
  readonly meanMoon: f64;
  readonly moonPerigee: f64;
  /** Where the moon's path crosses the sun's, going north. */
  readonly node: f64;

  constructor(timeS: f64) {
    const days = (timeS - NOON_ON_1_JANUARY_2000_S) / 86_400;
    this.hourAngle = wrapped(360 * days);
    this.meanSun = wrapped(280.46646 + 0.98564736 * days);
    this.sunPerigee = wrapped(282.93735 + 0.00004708 * days);
    this.meanMoon = wrapped(218.31645 + 13.17639648 * days);
    this.moonPerigee = wrapped(83.35305 + 0.11140353 * days);
    this.node = wrapped(125.04452 - 0.05295377 * days);
  }

  get sunLongitude(): f64 {
    const anomaly = this.meanSun - this.sunPerigee;
    return this.meanSun + 1.9146 * sin(anomaly) + 0.02 * sin(2 * anomaly) - 0.0057;
  }

  get moonLongitude(): f64 {
    const moon = this.meanMoon - this.moonPerigee;
    const sun = this.meanSun - this.sunPerigee;
    const apart = 2 * (this.meanMoon - this.meanSun);
    const ellipse = 6.2888 * sin(moon) + 0.2136 * sin(2 * moon);
    const evection = 1.274 * sin(apart - moon) + 0.0572 * sin(apart - sun - moon);
    const variation = 0.6583 * sin(apart) + 0.0458 * sin(apart - sun);
    const yearly = -0.1851 * sin(sun) - 0.0409 * sin(sun - moon) - 0.0304 * sin(sun + moon);
    const tilt = -0.1143 * sin(2 * (this.meanMoon - this.node));
    const lesser =
      0.0588 * sin(apart - 2 * moon) + 0.0533 * sin(apart + moon) - 0.0347 * sin(apart / 2);
    return this.meanMoon + ellipse + evection + variation + yearly + tilt + lesser;
  }

  get moonLatitude(): f64 {
    const moon = this.meanMoon - this.moonPerigee;
    const fromNode = this.meanMoon - this.node;
    const apart = 2 * (this.meanMoon - this.meanSun);
    const ellipse = 0.2806 * sin(moon + fromNode) + 0.2777 * sin(moon - fromNode);
    return 5.1281 * sin(fromNode) + ellipse + 0.1732 * sin(apart - fromNode);
  }
}
