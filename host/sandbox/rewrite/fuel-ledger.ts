// Decides where fuel is subtracted and checked.
//
// Prices add up at rewrite time as a debt that the counter has not yet seen. Paths that meet at a
// label must owe the same, so the first path to arrive sets the label's debt and pays nothing, and
// each later one pays the difference. A simple loop thus costs one subtraction a turn, and the
// counter is still exact wherever the debt is settled.
import { EMPTY_BLOCK, op } from "../binary/opcodes.ts";
import type { Writer } from "../binary/writer.ts";
import { MAX_UNCHECKED_FUEL } from "../prices.ts";
import type { CounterCode } from "./counter.ts";
import type { Splice } from "./splice.ts";

/** What is known of a point where paths meet. */
export interface Junction {
  /** Undefined until a path arrives. */
  debt: number | undefined;
  /** The most fuel that any path here has used since a check covered it. */
  unchecked: number;
}

export class FuelLedger {
  /** Never negative, so a check that fails is right even with the debt unpaid. */
  #debt = 0;
  #unchecked = 0;
  readonly #counter: CounterCode;
  readonly #splice: Splice;

  constructor(counter: CounterCode, splice: Splice) {
    this.#counter = counter;
    this.#splice = splice;
  }

  get debt(): number {
    return this.#debt;
  }

  owe(fuel: number): void {
    this.#debt += fuel;
    this.#unchecked += fuel;
  }

  /** Bounds long runs of code that hold no loop or call. */
  checkIfOverdue(): void {
    if (this.#unchecked < MAX_UNCHECKED_FUEL) return;
    this.#splice.before();
    this.settle();
    this.check();
  }

  /** Makes the counter exact. */
  settle(): void {
    this.#payDownTo(0);
  }

  check(): void {
    this.#counter.checkFuel();
    this.markChecked();
  }

  /** For a check made elsewhere, such as at the exit of a function just called. */
  markChecked(): void {
    this.#unchecked = this.#debt;
  }

  here(): Junction {
    return { debt: this.#debt, unchecked: this.#unchecked };
  }

  /** Continues from a junction. Returns false if no path reaches it. */
  resume({ debt, unchecked }: Junction): boolean {
    this.#debt = debt ?? 0;
    this.#unchecked = unchecked;
    return debt !== undefined;
  }

  /** Call before an instruction that may go to `junction`. */
  arrive(junction: Junction): void {
    const debt = this.#join(junction);
    if (debt === this.#debt) return;
    this.#splice.before();
    this.#payDownTo(debt);
  }

  /** Whether arriving at `junction` now would write no code. */
  agreesWith(junction: Junction): boolean {
    return junction.debt === undefined || junction.debt === this.#debt;
  }

  /**
   * Call before a br_table. If its targets expect different debts, a second table first picks the
   * payment. `selector` gives a scratch i32 for the operand.
   */
  arriveAtOneOf(targets: Junction[], out: Writer, selector: () => number): void {
    const expected = targets.find((target) => target.debt !== undefined);
    if (expected) this.arrive(expected);
    const debts = targets.map((target) => this.#join(target));
    const arms = new Map([...new Set(debts)].map((debt, arm) => [debt, arm]));
    if (arms.size === 1) return;

    this.#splice.before();
    out.op(op.localTee, selector());
    for (let i = 0; i <= arms.size; i++) out.op(op.block, EMPTY_BLOCK);
    out.op(op.localGet, selector()).op(op.brTable, debts.length - 1);
    for (const debt of debts) out.u32(arms.get(debt) ?? 0);
    for (const [debt, arm] of arms) {
      out.op(op.end);
      this.#counter.spend(this.#debt - debt);
      out.op(op.br, arms.size - arm - 1);
    }
    out.op(op.end);
  }

  #join(junction: Junction): number {
    junction.debt ??= this.#debt;
    junction.unchecked = Math.max(junction.unchecked, this.#unchecked);
    return junction.debt;
  }

  #payDownTo(debt: number): void {
    this.#counter.spend(this.#debt - debt);
    this.#debt = debt;
  }
}
