import { clamp, VehicleStats } from "modyard/sdk";

const SAMPLES: i32 = 32;
const SEARCH_STEPS: i32 = 12;

/** Pacejka's Magic Formula, as a table: it is asked for 32 times a car in every tick. */
export class SlipCurve {
  /** The most grip that it gives, as a multiple of the load. */
  readonly peak: f32;
  /** The slip ratio, or the tangent of the slip angle, at which it gives that. */
  peakSlip: f32 = 1;
  private readonly stiffness: f32;
  private readonly shape: f32;
  private readonly curvature: f32;
  private readonly shares: StaticArray<f32> = new StaticArray<f32>(SAMPLES + 2);

  constructor(tyre: VehicleStats, key: string) {
    const given = tyre.given.get(key);
    this.stiffness = clamp(given.at(0).number(), 1, 100);
    this.shape = clamp(given.at(1).number(), 0.5, 2);
    this.peak = tyre.adjusted("grip", given.at(2).number(), 0, 10);
    this.curvature = clamp(given.at(3).number(), -10, 1);
    this.peakSlip = this.findPeak();
    for (let index = 0; index < this.shares.length; index++) {
      const slip = (index as f32) / max((SAMPLES - index) as f32, 0.01);
      this.shares[index] = Mathf.sin(this.phaseAt(slip * this.peakSlip));
    }
  }

  /** The share of its peak grip that it gives at a multiple of its peak slip. */
  @inline shareAt(slip: f32): f32 {
    const place = ((SAMPLES as f32) * slip) / (1 + slip);
    const index = place as i32;
    const below = unchecked(this.shares[index]);
    return below + (unchecked(this.shares[index + 1]) - below) * (place - (index as f32));
  }

  /** The formula is D times the sine of this. */
  private phaseAt(slip: f32): f32 {
    const scaled = this.stiffness * slip;
    return this.shape * Mathf.atan(scaled - this.curvature * (scaled - Mathf.atan(scaled)));
  }

  /** One that only ever rises is taken to peak where it has all but levelled off. */
  private findPeak(): f32 {
    let low: f32 = 0;
    let high: f32 = 6 / this.stiffness;
    for (let step = 0; step < SEARCH_STEPS; step++) {
      const middle = (low + high) / 2;
      if (this.phaseAt(middle) < Mathf.PI / 2) low = middle;
      else high = middle;
    }
    return high;
  }
}

export class TyreSpec {
  readonly along: SlipCurve;
  readonly across: SlipCurve;
  /** How much of its grip coefficient it loses at twice the load that it has at rest. */
  readonly loadSensitivity: f32;

  constructor(tyre: VehicleStats) {
    this.along = new SlipCurve(tyre, "long");
    this.across = new SlipCurve(tyre, "lat");
    this.loadSensitivity = tyre.number("loadSens", 0, -1, 1);
  }
}
