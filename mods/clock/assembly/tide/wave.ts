import { cos, Orbits, RAD_PER_DEGREE, sin } from "../sky/orbits";

/**
 * The moon's orbit wobbles once in 18.6 years, which makes its waves larger or smaller and earlier
 * or later. Waves that are affected alike are named after the chief of them.
 */
export class Wobble {
  gain: f64 = 1;
  shift: f64 = 0;

  /** The gain is a series in the cosines of the node and twice the node, and the shift in their sines. */
  constructor(
    private readonly gains: f64[],
    private readonly shifts: f64[],
  ) {}

  update(orbits: Orbits): void {
    const node = orbits.node;
    this.gain = this.gains[0] + this.gains[1] * cos(node) + this.gains[2] * cos(2 * node);
    this.shift = this.shifts[0] * sin(node) + this.shifts[1] * sin(2 * node);
  }
}

/** L2 answers to the moon's perigee as well. */
class EllipticWobble extends Wobble {
  update(orbits: Orbits): void {
    const node = orbits.node;
    const twice = 2 * orbits.moonPerigee;
    const along = 1 - 0.2505 * cos(twice) - 0.1102 * cos(twice - node) - 0.037 * cos(node);
    const across = -0.2505 * sin(twice) - 0.1102 * sin(twice - node) - 0.037 * sin(node);
    this.gain = Math.hypot(along, across);
    this.shift = Math.atan2(across, along) / RAD_PER_DEGREE;
  }
}

export const M2 = new Wobble([1.0004, -0.0373, 0.0002], [-2.14, 0]);
export const K2 = new Wobble([1.0241, 0.2863, 0.0083], [-17.74, 0.68]);
export const K1 = new Wobble([1.006, 0.115, -0.0088], [-8.86, 0.68]);
export const O1 = new Wobble([1.0089, 0.1871, -0.0147], [10.8, -1.34]);
export const J1 = new Wobble([1.0129, 0.1676, -0.017], [-12.94, 1.34]);
export const OO1 = new Wobble([1.1027, 0.6504, 0.0317], [-36.68, 4.02]);
export const MF = new Wobble([1.0429, 0.4135, -0.004], [-23.74, 2.68]);
export const MM = new Wobble([1, -0.13, 0.0013], [0, 0]);
export const L2: Wobble = new EllipticWobble([], []);
export const WOBBLES: Wobble[] = [M2, K2, K1, O1, J1, OO1, MF, MM, L2];

/** One constituent of the tide. */
export class Wave {
  /**
   * Its angle is a sum of `multiples` of: lunar time, the mean moon, the mean sun, the moon's perigee,
   * the sun's perigee and a right angle. It lags that by `phase` degrees. It wobbles as M2 does,
   * `timesM2` over, and as `wobble` does once.
   */
  constructor(
    private readonly amplitudeM: f64,
    private readonly phase: f64,
    private readonly multiples: f64[],
    private readonly timesM2: f64 = 0,
    private readonly wobble: Wobble | null = null,
  ) {}

  heightM(orbits: Orbits): f64 {
    const multiples = this.multiples;
    const angle =
      multiples[0] * (orbits.hourAngle + orbits.meanSun - orbits.meanMoon) +
      multiples[1] * orbits.meanMoon +
      multiples[2] * orbits.meanSun +
      multiples[3] * orbits.moonPerigee +
      multiples[4] * orbits.sunPerigee +
      multiples[5] * 90;
    const wobble = this.wobble;
    // M2's gain is so near 1 that multiplying its excess does for raising it to a power.
    const gain = (1 + abs(this.timesM2) * (M2.gain - 1)) * (wobble ? wobble.gain : 1);
    const shift = this.timesM2 * M2.shift + (wobble ? wobble.shift : 0);
    return gain * this.amplitudeM * cos(angle + shift - this.phase);
  }
}
