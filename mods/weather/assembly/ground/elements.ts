import { Calendar, Fields } from "../generated";
import { openWind } from "../wind/raise-wind";

/** The water that it takes to soak a surface. */
export const FILM_MM: f32 = 0.1;
const WARMING_C_PER_WM2: f32 = 0.012;

/** What the sky is doing to open ground. */
export class Elements {
  readonly rainMmH: f32 = Fields.rain.background;
  readonly snowMmH: f32 = Fields.snowfall.background;
  readonly surfaceC: f32 =
    Fields.airTemp.background + WARMING_C_PER_WM2 * Fields.sunshine.background;
  private readonly dewC: f32 = Fields.dewPoint.background;
  private readonly dryingMmHPerC: f32 = 0.01 * (1 + openWind().length / 4);

  get isFalling(): bool {
    return this.rainMmH + this.snowMmH > 0;
  }

  dryingMmH(surfaceC: f32): f32 {
    return this.dryingMmHPerC * max<f32>(surfaceC - this.dewC, 0);
  }
}

/** The world's hours in some seconds of play. Rain still wets when the clock is stopped. */
export function hoursIn(seconds: f32): f32 {
  return (seconds * max<f32>(Calendar.world.scale, 1)) / 3600;
}
