// Tells people when someone else has overwritten what they just did, or removed their work.
import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import type { ForgeContext } from "../context.ts";
import { nameOf } from "../people.ts";
import type { Asker } from "../protocol.ts";
import type { Delta } from "./draft.ts";
import { fieldsChanged, type Step } from "./history.ts";

const RECENT_TICKS = 10 * TICKS_PER_SECOND;
const MAX_WAITING = 8;

function marksOf(deltas: readonly Delta[]): string[] {
  return deltas.flatMap(({ key, before, after }) =>
    before ? fieldsChanged(before.entry, after?.entry).map((field) => `${key} ${field}`) : [],
  );
}

export class Notices {
  readonly #context: ForgeContext;
  /** Both by account. */
  readonly #waiting = new Map<string, string[]>();
  readonly #latest = new Map<string, { tick: number; label: string; marks: Set<string> }>();

  constructor(context: ForgeContext) {
    this.#context = context;
  }

  take(account: string): string[] {
    const waiting = this.#waiting.get(account) ?? [];
    this.#waiting.delete(account);
    return waiting;
  }

  tell(account: string, text: string): void {
    this.#waiting.set(account, [...this.take(account), text].slice(-MAX_WAITING));
  }

  note(asker: Asker, { label, deltas }: Step): void {
    const { state, people } = this.#context;
    const marks = marksOf(deltas);
    const told = new Map<string, string>();
    for (const [account, latest] of this.#latest) {
      if (state.tick - latest.tick > RECENT_TICKS) this.#latest.delete(account);
      else if (marks.some((mark) => latest.marks.has(mark))) {
        told.set(
          account,
          `${nameOf(asker)} changed the same thing just after your “${latest.label}”.`,
        );
      }
    }
    const bereft = deltas.flatMap(({ before, after }) => (before && !after ? before.builder : []));
    for (const builder of new Set(bereft)) {
      const account = people.withId(builder)?.account;
      if (account) told.set(account, `${nameOf(asker)} removed some of your work: “${label}”.`);
    }
    told.delete(asker.account);
    for (const [account, text] of told) this.tell(account, text);
    this.#latest.set(asker.account, { tick: state.tick, label, marks: new Set(marks) });
  }
}
