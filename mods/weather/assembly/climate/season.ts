import { Calendar } from "../generated";
import { MONTHS } from "./durham";
import { Month } from "./month";

const WARMEST_HOUR: f32 = 15;

/** What is usual for this date and time. */
export class Season {
  readonly month: Month;
  /** The day's mean, on a straight line from the middle of one month to the middle of the next. */
  readonly normalC: f32;
  /** How far this hour is above that. */
  readonly swingC: f32;

  constructor(calendar: Calendar) {
    const index = calendar.month - 1;
    const hour = calendar.hour;
    const month = MONTHS[index];
    const pastMiddle = ((calendar.day as f32) - 1 + hour / 24) / 30.5 - 0.5;
    const neighbour = MONTHS[(index + (pastMiddle < 0 ? 11 : 1)) % 12];
    this.month = month;
    this.normalC = month.normalC + abs(pastMiddle) * (neighbour.normalC - month.normalC);
    this.swingC = month.swingC * Mathf.cos(((hour - WARMEST_HOUR) * Mathf.PI) / 12);
  }
}
