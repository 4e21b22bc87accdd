import { Document } from "modyard/sdk";
import { Term } from "../term";
import { Criterion } from "./criterion";
import { Response } from "./response";

/** What choosing needs to know of a rule. The rest is read from its document if it wins. */
@unmanaged
export class Rule {
  next: Rule | null = null;
  criteria: Criterion | null = null;
  /** The sum of its criteria's weights. */
  score: f32 = 0;
  /** How long it rests after use, which is infinite if it is used only once. */
  worldRestS: f32 = 0;
  speakerRestS: f32 = 0;
  /** A copy of what the ledger holds. */
  restEndS: f64 = 0;

  constructor(
    readonly document: Document,
    readonly id: Term,
    readonly response: Response,
  ) {}

  get matches(): bool {
    let criterion = this.criteria;
    while (criterion) {
      if (!criterion.holds) return false;
      criterion = criterion.next;
    }
    return true;
  }
}

/** One mod's rules for one concept. */
@unmanaged
export class Shelf {
  next: Shelf | null = null;
  rules: Rule | null = null;
  ruleCount: i32 = 0;

  constructor(readonly author: u32) {}
}
