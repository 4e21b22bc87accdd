import { byCodeUnit } from "../../../kernel/formats/names.ts";
import { ABSENT, Domain, type States } from "./domain.ts";
import {
  type Fact,
  inRange,
  type Problem,
  RELATIONS,
  type Relation,
  type Release,
} from "./problem.ts";
import { factsBehind, Solver, Variable } from "./solver.ts";

export type Resolution<R extends Release> =
  | { outcome: "solved"; releases: Map<string, R> }
  | { outcome: "impossible"; facts: Fact<R>[] }
  | { outcome: "too-hard" };

interface Mod<R extends Release> {
  domain: Domain<R>;
  variable: Variable<Fact<R>>;
  /** Its locked version, or no state. */
  locked: States;
  /** Whether the solver has been told what its releases say. */
  described: boolean;
}

/** The states of the other mod that a relation cannot live with. */
function forbiddenBy(relation: Relation, matching: States, all: States): States {
  if (relation === "conflicts") return matching;
  const outOfRange = all & ~matching;
  return relation === "depends" ? outOfRange : outOfRange & ~ABSENT;
}

class Search<R extends Release> {
  readonly #problem: Problem<R>;
  readonly #solver = new Solver<Fact<R>>();
  readonly #mods = new Map<string, Mod<R>>();

  constructor(problem: Problem<R>) {
    this.#problem = problem;
  }

  run(): Resolution<R> {
    const solver = this.#solver;
    for (const request of this.#problem.requests) {
      const { domain, variable } = this.#mod(request.id);
      const fact: Fact<R> = { kind: "request", target: request.id, range: request.range, request };
      solver.add(fact, [[variable, domain.all & ~domain.inRange(request.range)]]);
    }
    for (;;) {
      solver.propagate();
      if (solver.failure) return { outcome: "impossible", facts: factsBehind(solver.failure) };
      if (solver.isExhausted) return { outcome: "too-hard" };

      const needed = [...this.#mods.values()].filter(
        (mod) => (mod.variable.states & ABSENT) === 0n,
      );
      const undescribed = needed.filter(({ described }) => !described);
      for (const mod of undescribed) this.#describe(mod);
      if (undescribed.length === 0 && !this.#decideOne(needed)) {
        const chosen = needed.flatMap(({ domain, variable }) => domain.releasesIn(variable.states));
        return { outcome: "solved", releases: new Map(chosen.map((one) => [one.id, one])) };
      }
    }
  }

  #mod(id: string): Mod<R> {
    const known = this.#mods.get(id);
    if (known) return known;
    const domain = new Domain(id, this.#problem.releasesOf(id));
    const lockedVersion = this.#problem.locked?.get(id);
    const locked = domain.where(({ version }) => version === lockedVersion);
    const mod = { domain, variable: new Variable<Fact<R>>(domain.all), locked, described: false };
    this.#mods.set(id, mod);
    return mod;
  }

  /** Releases that say the same thing share one fact, so one dead end rules them all out. */
  #describe(mod: Mod<R>): void {
    mod.described = true;
    const groups = new Map<string, { fact: Fact<R>; releases: R[]; states: States }>();
    mod.domain.releases.forEach((release, index) => {
      const join = (kind: Relation | "engine", target: string, range: string): void => {
        const key = `${kind} ${target} ${range}`;
        const releases: R[] = [];
        const group = groups.get(key) ?? {
          fact: { kind, target, range, releases },
          releases,
          states: 0n,
        };
        groups.set(key, group);
        group.releases.push(release);
        group.states |= 2n << BigInt(index);
      };
      const { engine = "*" } = release;
      if (!inRange(this.#problem.engine, engine)) join("engine", "", engine);
      for (const relation of RELATIONS) {
        for (const [id, range] of Object.entries(release[relation] ?? {})) {
          join(relation, id, range);
        }
      }
    });

    for (const { fact, states } of groups.values()) {
      const terms: [Variable<Fact<R>>, States][] = [[mod.variable, states]];
      if (fact.kind !== "engine" && fact.kind !== "request") {
        const { domain, variable } = this.#mod(fact.target);
        terms.push([variable, forbiddenBy(fact.kind, domain.inRange(fact.range), domain.all)]);
      }
      this.#solver.add(fact, terms);
    }
  }

  /** Whoever is decided first gets its way, so mods that can keep their locked version go first. */
  #rank({ variable, locked }: Mod<R>): number {
    return (variable.states & locked) === 0n ? 1 : 0;
  }

  #decideOne(needed: Mod<R>[]): boolean {
    const open = needed.filter(({ variable: { states } }) => (states & (states - 1n)) !== 0n);
    if (open.length === 0) return false;
    const { variable, locked } = open.reduce((best, mod) => {
      const order = this.#rank(mod) - this.#rank(best) || byCodeUnit(mod.domain.id, best.domain.id);
      return order < 0 ? mod : best;
    });
    const mostPreferred = variable.states & -variable.states;
    this.#solver.decide(variable, variable.states & locked || mostPreferred);
    return true;
  }
}

/** Chooses one release of each mod that is requested or depended on. */
export function resolve<R extends Release>(problem: Problem<R>): Resolution<R> {
  return new Search(problem).run();
}
