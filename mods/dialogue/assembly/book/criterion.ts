import { Value } from "modyard/sdk";
import { effort } from "../effort";
import { isMisnamed } from "../facts/built-in";
import { facts } from "../facts/facts";
import { ABSENT, numberIn, Term, textTerm, valueTerm } from "../term";
import { FixedList } from "./fixed-list";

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
const NO_ITEMS = FixedList.sized<Term>(0);

function itemsOf(list: Value): FixedList<Term> {
  if (list.length === 0) return NO_ITEMS;
  const items = FixedList.sized<Term>(list.length);
  for (let index = 0; index < items.length; index++) items.set(index, valueTerm(list.at(index)));
  return items;
}

/** One test of one fact. Like all of the book it is unmanaged, so the collector never walks it. */
@unmanaged
export class Criterion {
  next: Criterion | null = null;
  readonly isMisnamed: bool;
  private key: Term;
  private op: Op = Op.Eq;
  private value: Term;
  private items: FixedList<Term>;

  constructor(written: Value) {
    const value = written.get("value");
    const key = written.get("key").text;
    const term = textTerm(key);
    this.key = term;
    this.isMisnamed = isMisnamed(key, term);
    this.value = valueTerm(value);
    this.items = itemsOf(value);
    const op = written.get("op");
    while (this.op < Op.Absent && !op.is(OP_NAMES[this.op])) this.op++;
    effort.add(FUEL_TO_READ + this.items.length * FUEL_TO_READ_ITEM);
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
    const items = this.items;
    effort.add(items.length * FUEL_TO_TEST_ITEM);
    for (let index = 0; index < items.length; index++) if (items.get(index) === fact) return true;
    return false;
  }
}
