import { Document } from "modyard/sdk";
import { effort } from "../effort";
import { Place } from "../map/place";
import { Visitor } from "../visitor";
import { moneyText, phraseAt, titleOf } from "../wording";

/** So that a ring on a bridge does not catch those under it. */
const REACH_UP_AND_DOWN_M: f32 = 3;

/** What players are told of a mission before it starts. */
export class Billing {
  readonly title: string;
  readonly brief: string;
  readonly terms: string;

  constructor(mission: Document) {
    const money = mission.number("/rewards/money");
    const fewest = mission.number("/players/0") as i32;
    const most = mission.number("/players/1") as i32;
    const party = fewest === most ? `${most} players` : `${fewest} to ${most} players`;
    const terms: string[] = money > 0 ? [moneyText(money)] : [];
    if (most > 1) terms.push(party);
    this.title = titleOf(mission);
    this.brief = phraseAt(mission, "/brief");
    this.terms = terms.join(" · ");
  }
}

/** The ring that players stand in to start a mission. */
export class Marker {
  private read: Billing | null = null;

  constructor(
    readonly mission: Document,
    readonly place: Place,
    readonly radiusM: f32,
  ) {}

  /** Null until a tick has had the fuel to read it. */
  get billing(): Billing | null {
    if (!this.read && effort.isLeft()) this.read = new Billing(this.mission);
    return this.read;
  }

  holds(visitor: Visitor, marginM: f32 = 0): bool {
    const isLevel = abs(visitor.y - this.place.y) <= REACH_UP_AND_DOWN_M;
    return isLevel && this.place.distanceTo(visitor.x, visitor.z) <= this.radiusM + marginM;
  }
}
