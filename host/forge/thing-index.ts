import { NameIndex } from "../../kernel/io/name-index.ts";
import type { ThingView } from "./protocol.ts";

/** Things by instance id, and by name within each scope. */
export class ThingIndex {
  /** By instance id. A rank counts from 1 in order of coming, and lasts through a thing's changes. */
  readonly #ranks = new Map<string, number>();
  readonly #byRank = new Map<number, ThingView>();
  /** By scope. An index's `entity` is a rank. */
  readonly #names = new Map<string, NameIndex>();
  #lastRank = 0;

  /** In order of rank. */
  get all(): Iterable<ThingView> {
    return this.#byRank.values();
  }

  get(iid: string): ThingView | undefined {
    return this.#byRank.get(this.rankOf(iid));
  }

  rankOf(iid: string): number {
    return this.#ranks.get(iid) ?? 0;
  }

  set(thing: ThingView): void {
    const { iid, name, scope } = thing;
    const rank = this.rankOf(iid) || ++this.#lastRank;
    this.#forgetName(iid);
    this.#ranks.set(iid, rank);
    this.#byRank.set(rank, thing);
    if (name === undefined) return;
    const names = this.#names.get(scope) ?? new NameIndex();
    names.add({ name, entity: rank });
    this.#names.set(scope, names);
  }

  delete(iid: string): void {
    this.#forgetName(iid);
    this.#byRank.delete(this.rankOf(iid));
    this.#ranks.delete(iid);
  }

  /** What an instance id, a name or a wildcard stands for in a scope. */
  matches(scope: string, target: string): ThingView[] {
    if (target.includes("#")) {
      const thing = this.get(target);
      return thing?.scope === scope ? [thing] : [];
    }
    const names = this.#names.get(scope);
    const found: ThingView[] = [];
    for (let match = names?.next(target); match; match = names?.next(target, match)) {
      found.push(this.#byRank.get(match.entity) as ThingView);
    }
    return found;
  }

  #forgetName(iid: string): void {
    const thing = this.get(iid);
    if (thing?.name === undefined) return;
    this.#names.get(thing.scope)?.delete({ name: thing.name, entity: this.rankOf(iid) });
  }
}

/** Every target that would match a thing: its id, its name, and each wildcard that fits that. */
export function targetsMatching({ iid, name }: ThingView): string[] {
  if (name === undefined) return [iid];
  const wildcards = Array.from({ length: name.length + 1 }, (_, end) => `${name.slice(0, end)}*`);
  return [iid, name, ...wildcards];
}
