// One step of one thing: its sections warm, catch, burn and go out.
import { log } from "modyard/sdk";
import { Blazes, Fields } from "../generated";
import { Sheet } from "../sheet";
import { Census, FIRES_PER_OWNER, isInFlames } from "./census";
import { consume, grow, heatSkin, SMALL_FLAME } from "./flames";
import { placeOf } from "./sections";
import { allAt } from "./survey";
import { Water } from "./water";

/** A spark this large, such as a blast's, lights every section and not only the first. */
export const ENGULFING: f32 = 0.6;

let hasWarned = false;

export class Hearth {
  readonly airC: f32 = Fields.airTemp.background;
  /** How far above the air the last thing's surroundings were, at most. */
  warmestK: f32 = 0;
  private readonly heat: Sheet = Sheet.copyOf(Fields.heat);
  private readonly water: Water;
  private readonly census: Census;

  constructor(
    blazes: Blazes,
    private readonly dt: f32,
  ) {
    this.water = new Water(dt);
    this.census = new Census(blazes);
  }

  step(thing: Blazes, isNew: bool): void {
    this.water.fallOn(thing, isNew);
    this.warmestK = 0;
    if (thing.soakedS > 0) {
      thing.flames = allAt(0);
      thing.skinsC = allAt(this.airC);
    } else {
      if (thing.spark > 0) this.strike(thing);
      this.stepSections(thing);
    }
    thing.spark = 0;
  }

  private strike(thing: Blazes): void {
    if (!isInFlames(thing)) {
      if (!this.census.hasRoomFor(thing.entity)) {
        warnOfLimit();
        return;
      }
      this.census.add(thing);
    }
    const flames = thing.flames;
    const fuels = thing.fuels;
    for (let section = 0; section < thing.sections; section++) {
      if (fuels.get(section) === 0) continue;
      flames.set(section, max(flames.get(section), thing.spark));
      if (thing.spark < ENGULFING) break;
    }
    thing.flames = flames;
  }

  private stepSections(thing: Blazes): void {
    const before = thing.flames;
    const flames = thing.flames;
    const fuels = thing.fuels;
    const skinsC = thing.skinsC;
    let catching = -1;
    for (let section = 0; section < thing.sections; section++) {
      if (fuels.get(section) === 0) continue;
      const place = placeOf(thing, section as f32);
      const waterMmH = this.water.mmHAt(place);
      if (before.get(section) > 0) {
        const left = consume(thing, before.get(section), fuels.get(section), this.dt);
        fuels.set(section, left);
        flames.set(section, grow(thing, before.get(section), left, waterMmH, this.dt));
        skinsC.set(section, this.airC);
        continue;
      }
      const warmK = this.heat.blendAt(place);
      const ahead = section > 0 ? before.get(section - 1) : 0;
      const behind = section + 1 < thing.sections ? before.get(section + 1) : 0;
      const skinC = heatSkin(
        thing,
        skinsC.get(section),
        this.airC + warmK,
        ahead + behind,
        this.dt,
      );
      skinsC.set(section, skinC);
      this.warmestK = max(this.warmestK, warmK);
      if (skinC >= thing.ignitionC + this.water.hindranceK(waterMmH)) catching = section;
    }
    if (catching >= 0 && this.takesHold(thing)) flames.set(catching, SMALL_FLAME);
    thing.flames = flames;
    thing.fuels = fuels;
    thing.skinsC = skinsC;
  }

  private takesHold(thing: Blazes): bool {
    if (isInFlames(thing)) return true;
    if (!this.census.letsSpreadTo(thing)) return false;
    this.census.add(thing);
    return true;
  }
}

function warnOfLimit(): void {
  if (!hasWarned) log(`Something was not lit: ${FIRES_PER_OWNER} of its mod's things are alight.`);
  hasWarned = true;
}
