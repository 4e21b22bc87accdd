// Conflict-driven search, after PubGrub. Each dead end is turned into a new incompatibility that
// names only the choices that caused it, so the search jumps straight back to those and never
// meets that dead end again. Every release is known up front, so a set of versions is a bit mask.
import type { States } from "./domain.ts";

/** Terms examined. Resolution is NP-complete, so a graph built to be hard must be given up on. */
const MAX_WORK = 10_000_000;

/** The mods cannot all be in the given states at once. */
export interface Incompatibility<Fact> {
  terms: Map<Variable<Fact>, States>;
  /** What the input said, or the two incompatibilities that this was derived from. */
  fact?: Fact;
  causes?: [Incompatibility<Fact>, Incompatibility<Fact>];
}

interface Step<Fact> {
  variable: Variable<Fact>;
  /** The variable's possible states after this step. */
  states: States;
  /** The number of decisions up to and including this step. */
  level: number;
  position: number;
  /** Absent for a decision. */
  cause?: Incompatibility<Fact>;
}

export class Variable<Fact> {
  readonly all: States;
  readonly steps: Step<Fact>[] = [];
  readonly incompatibilities: Incompatibility<Fact>[] = [];

  constructor(all: States) {
    this.all = all;
  }

  /** The states that are still possible. */
  get states(): States {
    return this.steps.at(-1)?.states ?? this.all;
  }
}

function isSubset(states: States, of: States): boolean {
  return (states & of) === states;
}

/** For each term that holds, the step that first made it hold. Latest first. */
function satisfiersOf<Fact>({ terms }: Incompatibility<Fact>): Step<Fact>[] {
  return [...terms]
    .flatMap(([{ steps }, term]) => steps.find(({ states }) => isSubset(states, term)) ?? [])
    .sort((a, b) => b.position - a.position);
}

/** What two incompatibilities imply between them, whichever state `pivot` is in. */
function combine<Fact>(
  first: Incompatibility<Fact>,
  second: Incompatibility<Fact>,
  pivot: Variable<Fact>,
): Incompatibility<Fact> {
  const terms = new Map(first.terms);
  for (const [variable, term] of second.terms) {
    const other = terms.get(variable) ?? variable.all;
    terms.set(variable, variable === pivot ? other | term : other & term);
  }
  if (terms.get(pivot) === pivot.all) terms.delete(pivot);
  return { terms, causes: [first, second] };
}

export class Solver<Fact> {
  /** Set once it is proved that there is no solution. */
  failure?: Incompatibility<Fact>;

  readonly #trail: Step<Fact>[] = [];
  readonly #changed = new Set<Variable<Fact>>();
  #level = 0;
  #work = 0;

  /** Whether it has given up. Counting work, not time, gives the same answer on every machine. */
  get isExhausted(): boolean {
    return this.#work > MAX_WORK;
  }

  /** Call `propagate` afterwards. */
  add(fact: Fact, terms: [Variable<Fact>, States][]): void {
    const merged = new Map<Variable<Fact>, States>();
    for (const [variable, term] of terms) {
      merged.set(variable, term & (merged.get(variable) ?? term));
    }
    for (const [variable, term] of merged) {
      if (term === 0n) return;
      if (term === variable.all) merged.delete(variable);
    }
    if (merged.size === 0) this.failure ??= { terms: merged, fact };
    this.#watch({ terms: merged, fact });
  }

  /** Call `propagate` afterwards. */
  decide(variable: Variable<Fact>, states: States): void {
    this.#level++;
    this.#narrow(variable, states);
  }

  /** Draws every consequence, undoing the decisions that turn out to be impossible. */
  propagate(): void {
    for (const variable of this.#changed) {
      if (this.failure || this.isExhausted) return;
      this.#changed.delete(variable);
      const broken = variable.incompatibilities.findLast((one) => !this.#enforce(one));
      if (!broken) continue;
      // Its other incompatibilities have not been looked at yet.
      this.#changed.add(variable);
      this.#learnFrom(broken);
    }
  }

  #watch(incompatibility: Incompatibility<Fact>): void {
    for (const variable of incompatibility.terms.keys()) {
      variable.incompatibilities.push(incompatibility);
      this.#changed.add(variable);
    }
  }

  #narrow(variable: Variable<Fact>, states: States, cause?: Incompatibility<Fact>): void {
    const step = { variable, states, level: this.#level, position: this.#trail.length, cause };
    this.#trail.push(step);
    variable.steps.push(step);
    this.#changed.add(variable);
  }

  /** If all terms but one hold, rules that one out. False if they all hold. */
  #enforce(incompatibility: Incompatibility<Fact>): boolean {
    let open: [Variable<Fact>, States] | undefined;
    for (const entry of incompatibility.terms) {
      this.#work++;
      const [{ states }, term] = entry;
      if (isSubset(states, term)) continue;
      if (open || (states & term) === 0n) return true;
      open = entry;
    }
    if (!open) return false;
    const [variable, term] = open;
    this.#narrow(variable, variable.states & ~term, incompatibility);
    return true;
  }

  #learnFrom(broken: Incompatibility<Fact>): void {
    let learned = broken;
    while (learned.terms.size > 0) {
      const [latest, previous] = satisfiersOf(learned);
      const previousLevel = previous?.level ?? 0;
      if (latest.cause && previousLevel === latest.level) {
        learned = combine(learned, latest.cause, latest.variable);
        continue;
      }
      this.#backtrack(previousLevel);
      if (learned !== broken) this.#watch(learned);
      this.#enforce(learned);
      return;
    }
    this.failure = learned;
  }

  #backtrack(level: number): void {
    this.#level = level;
    for (let step = this.#trail.at(-1); step && step.level > level; step = this.#trail.at(-1)) {
      this.#trail.pop();
      step.variable.steps.pop();
      // Incompatibilities added since this step may now have something to say about it.
      this.#changed.add(step.variable);
    }
  }
}

/** The input's facts that a failure rests on. */
export function factsBehind<Fact>(failure: Incompatibility<Fact>): Fact[] {
  const seen = new Set([failure]);
  for (const { causes = [] } of seen) for (const cause of causes) seen.add(cause);
  return [...seen].flatMap(({ fact }) => fact ?? []);
}
