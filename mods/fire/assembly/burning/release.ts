// What flames give off: heat and smoke into core's fields, and burns to whoever stands in them.
import { damage, Floats, Player, Vec3 } from "modyard/sdk";
import { Blazes, Fields } from "../generated";
import { Sheet } from "../sheet";
import { fullSectionW } from "./flames";
import { middleOf, placeOf, reachOf } from "./sections";

/** The fields' own bounds. */
const MOST_FLAME_KWM2: f32 = 5000;
const THICKEST_SMOKE: f32 = 3;
const SMOKE_PER_W: f32 = 0.15e-6;
/** A plume is this many puffs, each thinner than the last and this many seconds further downwind. */
const PUFFS: i32 = 4;
const PUFF_S: f32 = 2;
const MOST_DRIFT_MS: f32 = 4;
/** To a player in a full flame, who has 1,000 J of health. */
const BURNS_W: f32 = 200;
const SCORCHING_M: f32 = 0.6;

export class Release {
  private readonly flame: Sheet = Sheet.blankFor(Fields.flame);
  private readonly smoke: Sheet = Sheet.blankFor(Fields.smoke);
  private readonly drift: Vec3 = new Vec3(
    Fields.windEast.background,
    0,
    Fields.windSouth.background,
  ).limit(MOST_DRIFT_MS);
  private readonly players: Player[];
  private readonly feet: Vec3[];
  /** The largest flame that each player is in. */
  private readonly burns: Floats;

  constructor() {
    const players = Player.all();
    this.players = players;
    this.feet = players.map<Vec3>((player: Player) => player.position);
    this.burns = Floats.zeros(players.length);
  }

  add(thing: Blazes): void {
    const flames = thing.flames;
    const cellM2 = Fields.flame.cellM * Fields.flame.cellM;
    let totalW: f32 = 0;
    for (let section = 0; section < thing.sections; section++) {
      const flame = flames.get(section);
      if (flame === 0) continue;
      const place = placeOf(thing, section as f32);
      const powerW = flame * fullSectionW(thing);
      totalW += powerW;
      this.flame.spreadAt(place, powerW / 1000 / cellM2, MOST_FLAME_KWM2);
      this.scorchPlayers(thing, place, flame);
    }
    const middle = middleOf(thing);
    for (let puff = 0; puff < PUFFS; puff++) {
      const place = middle.addScaled(this.drift, PUFF_S * (puff as f32));
      this.smoke.spreadAt(place, (SMOKE_PER_W * totalW) / ((puff as f32) + 1), THICKEST_SMOKE);
    }
  }

  finish(dt: f32): void {
    this.flame.publish();
    this.smoke.publish();
    for (let index = 0; index < this.players.length; index++) {
      const flame = this.burns.get(index);
      if (flame > 0) damage.deal(this.players[index].entity, BURNS_W * flame * dt);
    }
  }

  private scorchPlayers(thing: Blazes, place: Vec3, flame: f32): void {
    const reachM = reachOf(thing) + SCORCHING_M;
    for (let index = 0; index < this.feet.length; index++) {
      if (abs(this.feet[index].x - place.x) > reachM) continue;
      const apart = this.feet[index].subtract(place);
      const isLevel = abs(apart.y) < thing.heightM / 2 + 1.5;
      if (!isLevel || apart.x * apart.x + apart.z * apart.z > reachM * reachM) continue;
      this.burns.set(index, max(this.burns.get(index), flame));
    }
  }
}
