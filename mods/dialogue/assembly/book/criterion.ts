import { Value } from "modyard/sdk";
import { effort } from "../effort";
import { isMisnamed } from "../facts/built-in";
import { facts } from "../facts/facts";
import { ABSENT, numberIn, Term, textTerm, valueTerm } from "../term";

enum Op {
  Eq,
  Ne,
  Lt,
  Le,
  Gt,
  Ge,
  In,
  Nin,
  Exists,
  Absent,
}

const OP_NAMES: StaticArray<string> = [
  "eq",
  "ne",
  "lt",
  "le",
  "gt",
  "ge",
  "in",
  "nin",
  "exists",
  "absent",
];
const FUEL_TO_READ = 3500;
const FUEL_TO_READ_ITEM = 1800;
const FUEL_TO_TEST = 110;
const FUEL_TO_TEST_ITEM = 30;

/** One test of one fact. Like all of the book it is unmanaged, so the collector never walks it. */
@unmanaged
export class Criterion {
  next: Criterion | null = null;
  readonly isMisnamed: bool;
  private key: Term;
  private op: Op = Op.Eq;
  private value: Term;
  private itemCount: i32;
  private items: usize = 0;

  constructor(written: Value) {
    const value = written.get("value");
    const key = written.get("key").text;
    const term = textTerm(key);
    this.key = term;
    this.isMisnamed = isMisnamed(key, term);
    this.value = valueTerm(value);
    this.itemCount = value.length;
    const op = written.get("op");
    while (this.op < Op.Absent && !op.is(OP_NAMES[this.op])) this.op++;
    if (this.itemCount > 0) this.items = heap.alloc(this.itemCount * sizeof<Term>());
    for (let index = 0; index < this.itemCount; index++) {
      store<Term>(this.items + index * sizeof<Term>(), valueTerm(value.at(index)));
    }
    effort.add(FUEL_TO_READ + this.itemCount * FUEL_TO_READ_ITEM);
  }

  /** Only `absent` holds for a fact that is not known. */
  get holds(): bool {
    effort.add(FUEL_TO_TEST);
    const fact = facts.get(this.key);
    if (fact === ABSENT) return this.op === Op.Absent;
    switch (this.op) {
      case Op.Eq:
        return fact === this.value;
      case Op.Ne:
        return fact !== this.value;
      case Op.Lt:
        return numberIn(fact) < numberIn(this.value);
      case Op.Le:
        return numberIn(fact) <= numberIn(this.value);
      case Op.Gt:
        return numberIn(fact) > numberIn(this.value);
      case Op.Ge:
        return numberIn(fact) >= numberIn(this.value);
      case Op.In:
        return this.lists(fact);
      case Op.Nin:
        return !this.lists(fact);
      default:
        return this.op === Op.Exists;
    }
  }

  private lists(fact: Term): bool {
    effort.add(this.itemCount * FUEL_TO_TEST_ITEM);
    for (let index = 0; index < this.itemCount; index++) {
      if (load<Term>(this.items + index * sizeof<Term>()) === fact) return true;
    }
    return false;
  }
}
