import { Entity, Floats } from "modyard/sdk";
import { effort } from "../effort";
import { Speaker } from "../generated";
import { Term } from "../term";

/** A component's numbers must be finite. */
const FOREVER_S: f32 = 1e30;
const FUEL_PER_SLOT = 45;

/** A float holds 24 bits exactly, so a rule is known by 48 of its id's. */
function halfOf(rule: Term, half: i32): f32 {
  return ((rule >> (24 * half)) & 0xffffff) as f32;
}

/** The rules that one speaker may not use again yet. It lasts for one call. */
export class Rests {
  private readonly rules: Floats;
  private readonly endsS: Floats;
  /** The one that ends soonest, which a new rest replaces. */
  private spare: i32 = 0;

  constructor(
    private readonly speaker: Entity,
    private readonly nowS: f64,
  ) {
    this.rules = Speaker.of(speaker).rests;
    this.endsS = Speaker.of(speaker).restEndsS;
    for (let slot = 1; slot < this.endsS.length; slot++) {
      if (this.endsS.get(slot) < this.endsS.get(this.spare)) this.spare = slot;
    }
  }

  /** A speaker that can remember no more does not risk repeating itself. */
  allows(rule: Term): bool {
    if (this.endsS.get(this.spare) === FOREVER_S) return false;
    effort.add(this.endsS.length * FUEL_PER_SLOT);
    const low = halfOf(rule, 0);
    for (let slot = 0; slot < this.endsS.length; slot++) {
      const isSame =
        this.rules.get(2 * slot) === low && this.rules.get(2 * slot + 1) === halfOf(rule, 1);
      if (isSame && this.endsS.get(slot) > this.nowS) return false;
    }
    return true;
  }

  add(rule: Term, restS: f32): void {
    this.rules.set(2 * this.spare, halfOf(rule, 0));
    this.rules.set(2 * this.spare + 1, halfOf(rule, 1));
    this.endsS.set(this.spare, min((this.nowS + restS) as f32, FOREVER_S));
    Speaker.of(this.speaker).rests = this.rules;
    Speaker.of(this.speaker).restEndsS = this.endsS;
  }
}
