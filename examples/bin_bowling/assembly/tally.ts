// Tenpin's rules, over five frames.
import { Entity } from "modyard/sdk";
import { Card } from "./generated";

export const FRAMES = 5;
export const BINS = 10;

/** What a player's card comes to so far. */
export class Tally {
  total: i32 = 0;
  /** From 0. It is `FRAMES` once they have finished. */
  frame: i32 = 0;
  /** How many balls they have bowled in this frame. */
  balls: i32 = 0;
  standing: i32 = BINS;
  /** No ball has been bowled at the bins that are up. */
  isFreshRack: bool = true;
  /** For each frame: X for a strike, / for a spare, - for a miss, or else the count. */
  marks: string[] = new Array<string>(FRAMES).fill("");

  /** How many more times the next ball counts, and the one after, for earlier strikes and spares. */
  private nextBonus: i32 = 0;
  private laterBonus: i32 = 0;
  private hasEarnedThird: bool = false;

  static of(player: Entity): Tally {
    const tally = new Tally();
    const rolls = Card.of(player).rolls;
    const count = Card.of(player).count;
    for (let roll = 0; roll < count; roll++) tally.add(rolls.get(roll) as i32);
    return tally;
  }

  get isFinished(): bool {
    return this.frame === FRAMES;
  }

  add(knocked: i32): void {
    const isCleared = knocked === this.standing;
    const isLast = this.frame === FRAMES - 1;
    if (isCleared) this.marks[this.frame] += this.isFreshRack ? "X" : "/";
    else this.marks[this.frame] += knocked === 0 ? "-" : knocked.toString();

    this.total += knocked * (1 + this.nextBonus);
    this.nextBonus = this.laterBonus + (isCleared && !isLast ? 1 : 0);
    this.laterBonus = isCleared && this.isFreshRack && !isLast ? 1 : 0;

    // The last frame's bonus balls are bowled within it.
    if (isCleared && isLast) this.hasEarnedThird = true;
    this.balls++;
    const isFrameOver = this.balls === (this.hasEarnedThird ? 3 : 2) || (isCleared && !isLast);
    this.isFreshRack = isCleared || isFrameOver;
    this.standing = this.isFreshRack ? BINS : this.standing - knocked;
    if (!isFrameOver) return;
    this.frame++;
    this.balls = 0;
  }
}

export function markCard(player: Entity, knocked: i32): void {
  const card = Card.of(player);
  const rolls = card.rolls;
  rolls.set(card.count, knocked as f32);
  card.rolls = rolls;
  card.count += 1;
}
