// The Markov chain: on each hour, the month's table and a throw of the dice choose the next regime.
import { random } from "modyard/sdk";
import { AIR_MASSES, airMassFor, airMassNamed } from "../climate/air-masses";
import { regimeNamed } from "../climate/regimes";
import { Season } from "../climate/season";
import { Ask, Dice } from "../dice";
import { Chain, Settings } from "../generated";

const AIR_MASS_ENDS_PER_HOUR: f32 = 1.0 / 22;
const ARCTIC: i32 = airMassNamed("arctic");
const ARCTIC_C: f32 = -4;

/** When a saved world's differs from this, its settings have changed and its weather begins again. */
export const OPENING: string = `${Settings.start} ${Settings.air} ${Settings.seed}`;

/** The first hour stays as the settings chose it. */
export function begin(chain: Chain): void {
  const isSnowing = Settings.start === "snow";
  const regime = regimeNamed(isSnowing ? "rain" : Settings.start);
  chain.opening = OPENING;
  chain.seed = Settings.seed > 0 ? Settings.seed : random.below(i32.MAX_VALUE);
  chain.hours = 0;
  chain.regime = regime;
  chain.nextRegime = regime;
  chain.airMass = isSnowing ? ARCTIC : airMassNamed(Settings.air);
}

export function advance(chain: Chain, dice: Dice, season: Season, passedH: f64): void {
  const before = chain.hours;
  const now = before + passedH;
  chain.hours = now;
  for (let hour = (before as u32) + 1; hour <= (now as u32); hour++) {
    const regime = chain.nextRegime;
    chain.regime = regime;
    chain.nextRegime = season.month.regimeAfter(regime, dice.roll(Ask.Regime, hour));
    if (dice.roll(Ask.AirMassEnds, hour) < AIR_MASS_ENDS_PER_HOUR) {
      chain.airMass = airMassFor(dice.roll(Ask.AirMass, hour));
    }
  }
}

/** What the air tends to, against the season's normal. */
export function warmthOf(airMass: i32, season: Season): f32 {
  return airMass === ARCTIC ? ARCTIC_C - season.normalC : AIR_MASSES[airMass].warmthC;
}
