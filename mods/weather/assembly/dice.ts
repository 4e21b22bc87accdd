// Chance that depends only on the seed and on what is asked. Unlike a stream, it gives the same
// weather however often it is thrown, at any time scale and wherever the players are.

export enum Ask {
  Regime,
  AirMassEnds,
  AirMass,
  Fall,
  WindSpeed,
  WindBearing,
  Gust,
  GustBearing,
  Strike,
  StrikeEast,
  StrikeSouth,
}

function mixed(state: u32, value: u32): u32 {
  let bits = (state ^ value) + 0x9e3779b9;
  bits = (bits ^ (bits >> 16)) * 0x21f0aaad;
  bits = (bits ^ (bits >> 15)) * 0x735a2d97;
  return bits ^ (bits >> 15);
}

export class Dice {
  constructor(private readonly seed: u32) {}

  /** Dice of its own for one square of the map. */
  forSquare(x: i32, z: i32): Dice {
    return new Dice(mixed(mixed(mixed(0, this.seed), x), z));
  }

  /** From 0 up to 1, and unrelated from one turn to the next. */
  roll(ask: Ask, turn: u32): f32 {
    return ((mixed(mixed(mixed(0, this.seed), ask), turn) >> 8) as f32) / 0x1000000;
  }

  /** From -1 to 1, gliding from one whole turn's roll to the next. */
  wander(ask: Ask, turns: f64): f32 {
    const turn = turns as u32;
    const past = (turns - floor(turns)) as f32;
    const from = this.roll(ask, turn);
    return 2 * (from + past * past * (3 - 2 * past) * (this.roll(ask, turn + 1) - from)) - 1;
  }
}
