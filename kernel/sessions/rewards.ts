// What sessions have earned their players, until a runner takes it.
import type { Rewards } from "../formats/rules.ts";
import { TICKS_PER_SECOND } from "../schedule/system.ts";
import type { Outcome } from "./session.ts";

export interface Result {
  readonly runner: string;
  readonly identity: string;
  readonly mission: string;
  readonly outcome: Outcome;
  readonly ticks: number;
  money: number;
}

/** How much of a player's allowance for one mod's missions had been used, as of a tick. */
export interface Drawing {
  readonly author: string;
  readonly identity: string;
  readonly money: number;
  readonly tick: number;
}

/** For a player and a runner. Past it the oldest goes, and its money is added to the next. */
const MAX_RESULTS_WAITING = 8;
const TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND;

export class Ledger {
  /** Oldest first. */
  results: Result[] = [];
  drawings: Drawing[] = [];
  readonly #caps: Rewards;

  constructor(caps: Rewards) {
    this.#caps = caps;
  }

  /**
   * As much of what a mission asks as the allowance has left. Allowances are by mod, so that more
   * missions earn no more, and one mod's cannot use up another's.
   */
  draw(author: string, identity: string, asked: number, tick: number): number {
    const isOwn = (one: Drawing): boolean => one.author === author && one.identity === identity;
    const earlier = this.drawings.find(isOwn);
    const used = earlier ? this.#stillUsed(earlier, tick) : 0;
    const money = Math.min(asked, Math.max(0, Math.floor(this.#caps.maxMoney - used)));
    this.drawings = this.drawings.filter((one) => !isOwn(one) && this.#stillUsed(one, tick) > 0);
    if (used + money > 0) this.drawings.push({ author, identity, money: used + money, tick });
    return money;
  }

  resultsFor(runner: string, identity: string): Result[] {
    return this.results.filter((one) => one.runner === runner && one.identity === identity);
  }

  post(result: Result): void {
    this.results.push(result);
    const waiting = this.resultsFor(result.runner, result.identity);
    if (waiting.length <= MAX_RESULTS_WAITING) return;
    waiting[1].money += waiting[0].money;
    this.remove(waiting[0]);
  }

  remove(result: Result): void {
    this.results = this.results.filter((one) => one !== result);
  }

  #stillUsed({ money, tick: since }: Drawing, tick: number): number {
    return Math.max(0, money - ((tick - since) * this.#caps.moneyPerMinute) / TICKS_PER_MINUTE);
  }
}
