// Every edit, of whatever kind, is drafted, checked and queued here, whole or not at all.
import type { Builder } from "../../../kernel/builders/builders.ts";
import { isSame } from "../../../kernel/formats/same-json.ts";
import type { ForgeContext } from "../context.ts";
import { Page, viewOf } from "../layers/views.ts";
import type { Asker, Outcome, Problem } from "../protocol.ts";
import { Refusal } from "../refusal.ts";
import { type Delta, Draft } from "./draft.ts";
import { History, reverse, type Step } from "./history.ts";
import { IdMint } from "./ids.ts";
import { checkForKids } from "./kids.ts";
import { addKnockOns } from "./knock-ons.ts";
import { Notices } from "./notices.ts";
import { Pace } from "./pace.ts";
import { checkBudget, checkReach, checkRights, requireFree } from "./permission.ts";
import { type Finding, subjectsOf, validate } from "./validate.ts";

const MAX_WARNINGS = 32;

interface Intent {
  label: string;
  made?: ReadonlyMap<string, string>;
  /** It only takes things away. */
  isRemoval?: boolean;
  /** Whose layer takes knock-on changes to the town. By default the asker's. */
  builder?: string;
}

/** Writes an edit in the draft. `seat` is the asker's builder. */
export type Writer = (draft: Draft, seat: Builder, mint: IdMint) => Intent;

export class Desk {
  readonly notices: Notices;
  readonly pace = new Pace();
  /** By builder. It rises with each edit to their layer, an undo included. */
  readonly versions = new Map<string, number>();
  readonly #context: ForgeContext;
  readonly #mint: IdMint;
  readonly #onEdit: (keys: string[]) => void;
  /** By account. */
  readonly #histories = new Map<string, History>();

  constructor(context: ForgeContext, onEdit: (keys: string[]) => void) {
    this.#context = context;
    this.#mint = new IdMint(context);
    this.#onEdit = onEdit;
    this.notices = new Notices(context);
  }

  historyOf({ account }: Asker): History {
    return this.#histories.get(account) ?? new History();
  }

  forgetHistory(account: string): void {
    this.#histories.delete(account);
  }

  /** A trial answers as the edit would, and changes nothing. */
  edit(asker: Asker, write: Writer, { isTrial = false } = {}): Outcome {
    return this.#drafting(asker, (draft, seat, commit) => {
      const { label, made, isRemoval = false, builder = seat.id } = write(draft, seat, this.#mint);
      const notes = addKnockOns(this.#context, draft, builder);
      const isModeration = isRemoval && asker.isOwner;
      const { flaws, warnings } = this.#check(asker, seat, draft, isModeration);
      const outcome = this.#outcomeOf(draft, label, [...notes, ...warnings]);
      const { deltas } = draft;
      const step = { label, deltas, isModeration, flaws, accounts: this.#accountsIn(deltas, seat) };
      if (!isTrial && step.deltas.length > 0) commit(step).add(step);
      return { ...outcome, made: Object.fromEntries(made ?? []) };
    });
  }

  /** A step that can no longer be taken is dropped, so that those before it can. */
  retrace(asker: Asker, way: "undo" | "redo"): Outcome {
    const history = this.historyOf(asker);
    const last = history[way].at(-1);
    if (!last) throw new Refusal("nothing-to-do", `There is nothing to ${way}.`);
    try {
      return this.#drafting(asker, (draft, seat, commit) => {
        if (!isSame([...last.accounts], [...this.#accountsIn(last.deltas, seat)])) {
          const message = `“${last.label}” is left as it is, because its layer is now someone else's.`;
          throw new Refusal("conflict", message);
        }
        reverse(draft, last);
        const isModeration = last.isModeration && asker.isOwner;
        const { warnings } = this.#check(asker, seat, draft, isModeration, last.flaws);
        const step = { ...last, deltas: draft.deltas };
        const outcome = this.#outcomeOf(draft, last.label, warnings);
        history.drop(way);
        commit(step).push(way === "undo" ? "redo" : "undo", step);
        return outcome;
      });
    } catch (error) {
      const mayPass = !(error instanceof Refusal) || ["busy", "over-budget"].includes(error.code);
      if (!mayPass) history.drop(way);
      throw error;
    }
  }

  #drafting(
    asker: Asker,
    work: (draft: Draft, seat: Builder, commit: (step: Step) => History) => Outcome,
  ): Outcome {
    const { book, people, state } = this.#context;
    this.pace.admit(asker, state.tick);
    const seat = people.seatOf(asker);
    const draft = new Draft(book);
    const { count } = this.#mint;
    let isKept = false;
    try {
      return work(draft, seat, (step) => {
        isKept = true;
        return this.#commit(asker, seat, step);
      });
    } finally {
      this.pace.charge(asker, state.tick, 1 + draft.deltas.length);
      if (!isKept) {
        draft.rollBack();
        this.#mint.count = count;
      }
    }
  }

  /** `excused` is given for a step that is being retraced, whose entries have all stood before. */
  #check(
    asker: Asker,
    seat: Builder,
    draft: Draft,
    isModeration: boolean,
    excused?: ReadonlySet<string>,
  ): { flaws: Set<string>; warnings: Problem[] } {
    const context = this.#context;
    const rights = { ...context.people.rightsOf(asker), builder: seat.id };
    for (const delta of draft.deltas) {
      checkReach(context, delta);
      if (!isModeration) checkRights(context, rights, delta);
      requireFree(context, delta.key);
      if (rights.isKids && delta.after && !excused)
        checkForKids(context, delta.before, delta.after);
    }
    checkBudget(context, draft);

    const subjects = subjectsOf(draft);
    this.pace.charge(asker, context.state.tick, subjects.keys.size - draft.deltas.length);
    const isError = ({ severity }: Finding): boolean => severity === "error";
    const findings = validate(context, subjects);
    // A mod's update or absence can leave mistakes in a layer. They must not make it uneditable.
    const earlier = draft.asBefore(() => validate(context, subjects)).filter(isError);
    const flaws = new Set(earlier.map(({ signature }) => signature));
    const isNew = ({ code, signature }: Finding): boolean =>
      !excused?.has(signature) && (!flaws.has(signature) || code === "too-many-problems");
    const asProblem = ({ signature, ...problem }: Finding): Problem => problem;
    const errors = findings.filter(isError).filter(isNew);
    if (errors.length > 0) throw new Refusal(errors.map(asProblem));
    const warnings = findings.map((one): Problem => ({ ...asProblem(one), severity: "warning" }));
    return { flaws, warnings };
  }

  #accountsIn(deltas: readonly Delta[], seat: Builder): Map<string, string> {
    const touched = new Set(
      deltas.flatMap(({ before, after }) => [before?.builder, after?.builder]),
    );
    const builders = [...this.#context.people.builders, seat].filter(({ id }) => touched.has(id));
    return new Map(builders.map(({ id, account }) => [id, account]));
  }

  #commit(asker: Asker, seat: Builder, step: Step): History {
    const { world, people } = this.#context;
    const evicted = people.withId(seat.id)?.account;
    if (evicted !== undefined && evicted !== asker.account) this.#histories.delete(evicted);
    people.keep(seat);
    const revisions = step.deltas.flatMap(({ key, before, after }) => [
      ...(before && before.builder !== after?.builder ? [{ author: before.builder, key }] : []),
      ...(after ? [{ author: after.builder, key, entry: after.entry }] : []),
    ]);
    world.queueInput({ kind: "revise-layer", layer: "personal", revisions });
    for (const { author } of revisions)
      this.versions.set(author, (this.versions.get(author) ?? 0) + 1);
    this.notices.note(asker, step);
    const history = this.historyOf(asker);
    this.#histories.set(asker.account, history);
    this.#onEdit(step.deltas.map(({ key }) => key));
    return history;
  }

  #outcomeOf({ deltas }: Draft, label: string, warnings: Problem[]): Outcome {
    const page = new Page();
    for (const { key } of deltas) if (!page.isFull) page.add(key, viewOf(this.#context, key));
    const isPartial = page.count < deltas.length;
    return { label, made: {}, ...page, isPartial, warnings: warnings.slice(0, MAX_WARNINGS) };
  }
}
