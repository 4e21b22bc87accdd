import { REGIMES, Regime } from "../climate/regimes";
import { Ask, Dice } from "../dice";
import { Chain, Settings } from "../generated";

/** Now: part of the way from one hour's regime to the next. */
export class Moment {
  readonly hours: f64;
  readonly last: Regime;
  readonly next: Regime;
  /** From 0 to 1. */
  readonly past: f32;

  constructor(
    chain: Chain,
    readonly dice: Dice,
    /** The world's hours since the last moment. It is endless for the first, so that all is settled. */
    private readonly passedH: f32,
  ) {
    const hours = chain.hours;
    this.hours = hours;
    this.last = REGIMES[chain.regime];
    this.next = REGIMES[chain.nextRegime];
    this.past = (hours - floor(hours)) as f32;
  }

  blend(last: f32, next: f32): f32 {
    return last + this.past * (next - last);
  }

  /** How much of one regime there is in it, from 0 to 1. */
  shareOf(name: string): f32 {
    return this.blend(this.last.name === name ? 1 : 0, this.next.name === name ? 1 : 0);
  }

  /** The share of the way to its target that something slow has gone since the last moment. */
  settled(lagH: f32): f32 {
    return 1 - Mathf.exp(-this.passedH / lagH);
  }

  /** From -1 to 1. It is 0 in weather that the settings hold still. */
  variation(ask: Ask, everyH: f64): f32 {
    return Settings.changes ? this.dice.wander(ask, this.hours / everyH) : 0;
  }
}
