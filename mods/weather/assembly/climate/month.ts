export class Month {
  constructor(
    /** In the middle of the month. */
    readonly normalC: f32,
    /** From the day's mean to its peak. */
    readonly swingC: f32,
    /** For each regime, the chances in 10,000 that each is the next hour's. */
    readonly chances: i32[][],
  ) {}

  /** `roll` is from 0 up to 1. */
  regimeAfter(regime: i32, roll: f32): i32 {
    const chances = this.chances[regime];
    let left = (roll * 10_000) as i32;
    for (let next = 0; next < chances.length; next++) {
      left -= chances[next];
      if (left < 0) return next;
    }
    return regime;
  }
}
