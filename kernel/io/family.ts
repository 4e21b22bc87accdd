import { putIn, takeFrom } from "../collections/sets-by-key.ts";
import type { Instance } from "./instances.ts";

export interface Kinship {
  child: Instance;
  parent: Instance;
}

interface Register {
  withId(iid: string): Instance | undefined;
  of(entity: number): Instance | undefined;
  labelOf(entity: number): string;
}

/** Who is whose child. A change has only the branch below it walked again. */
export class Family {
  readonly #register: Register;
  readonly #children = new Map<string, Set<Instance>>();
  /** Their parents have come, gone or changed since `#order` was made. */
  readonly #unsettled = new Set<Instance>();
  #order: Kinship[] = [];

  constructor(register: Register) {
    this.#register = register;
  }

  /** For one that is coming or going, or about to change its parent or just has. */
  index(instance: Instance, isPresent: boolean): void {
    const { parent } = instance;
    if (parent !== undefined) {
      (isPresent ? putIn : takeFrom)(this.#children, parent, instance);
      this.#unsettled.add(instance);
    }
    for (const child of this.#childrenOf(instance)) this.#unsettled.add(child);
  }

  childrenOf(instance: Instance): Instance[] {
    return [...this.#childrenOf(instance)].sort((a, b) => a.entity - b.entity);
  }

  /** Each child with its parent, after that parent's own entry. No other order is promised. */
  parentsFirst(): readonly Kinship[] {
    if (this.#unsettled.size > 0) this.#settle();
    return this.#order;
  }

  #childrenOf({ entity }: Instance): Iterable<Instance> {
    return this.#children.get(this.#register.labelOf(entity)) ?? [];
  }

  #parentOf({ parent }: Instance): Instance | undefined {
    return parent === undefined ? undefined : this.#register.withId(parent);
  }

  #settle(): void {
    const branch = this.#unsettled;
    for (const one of branch) for (const child of this.#childrenOf(one)) branch.add(child);
    this.#order = this.#order.filter(({ child }) => !branch.has(child));
    const outOfCycles = new Set<Instance>();
    // From the top of each branch, so a cycle within it is never entered.
    const walk = [...branch].filter((one) => {
      const parent = this.#parentOf(one);
      if (this.#register.of(one.entity) !== one) return false;
      return !parent || (!branch.has(parent) && this.#hasRoot(parent, outOfCycles));
    });
    for (const child of walk) {
      const parent = this.#parentOf(child);
      if (parent) this.#order.push({ child, parent });
      for (const next of this.#childrenOf(child)) walk.push(next);
    }
    branch.clear();
  }

  /** `rooted` remembers the lines that have been found to end. */
  #hasRoot(instance: Instance, rooted: Set<Instance>): boolean {
    const line = new Set<Instance>();
    for (
      let one: Instance | undefined = instance;
      one && !rooted.has(one);
      one = this.#parentOf(one)
    ) {
      if (line.has(one)) return false;
      line.add(one);
    }
    for (const one of line) rooted.add(one);
    return true;
  }
}
