// Proposals: a builder puts their layer up for review, and the world's owner decides.
import { type Builder, MAX_ACCEPTED } from "../../../kernel/builders/builders.ts";
import { type CanonRow, seqOf } from "../../../kernel/builders/canon-log.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { type Change, keyOf } from "../../../kernel/overlays/change.ts";
import { hashRecord } from "../../packages/hash.ts";
import type { ForgeContext } from "../context.ts";
import type { Desk } from "../editing/desk.ts";
import { requireFree } from "../editing/permission.ts";
import { holdingOf, idsNeededBy } from "../layers/book.ts";
import { extractLayer } from "../layers/extract.ts";
import { Page, viewOf } from "../layers/views.ts";
import { nameOf } from "../people.ts";
import type { AnswerOf, Asker, AskOf, LayerExtract } from "../protocol.ts";
import { Refusal } from "../refusal.ts";
import { Ledger, type Stamp } from "./ledger.ts";
import type { Review } from "./protocol.ts";

/** Reverts may pass it, so the log holds at most twice as many. */
const MAX_EVENTS = 50_000;
const PAGE_ACCEPTANCES = 50;

export interface ReviewerOptions {
  /** The hash of the base world. */
  build(): string;
  onEdit(keys: string[]): void;
}

export class Reviewer {
  readonly #context: ForgeContext;
  readonly #desk: Desk;
  readonly #options: ReviewerOptions;
  readonly #ledger: Ledger;

  constructor(context: ForgeContext, desk: Desk, options: ReviewerOptions) {
    this.#context = context;
    this.#desk = desk;
    this.#options = options;
    this.#ledger = new Ledger(context.state.canon);
  }

  propose(asker: Asker, isProposing: boolean): void {
    const { people, book } = this.#context;
    const seat = people.seatOf(asker);
    if (isProposing && book.shelfOf(seat.id).keys.size === 0)
      throw new Refusal("nothing-to-do", "Build something first.");
    if (isProposing !== (seat.isProposing ?? false)) this.#setProposing(seat, isProposing);
  }

  review(asker: Asker, id: string): Review {
    const { book, state } = this.#context;
    const builder = this.#builderFor(asker, id);
    this.#desk.pace.admit(asker, state.tick);
    const { entries, hash } = this.#layerOf(builder);
    this.#desk.pace.charge(asker, state.tick, 1 + entries.length / 4);
    const changed = entries.map(keyOf).filter((key) => !book.makerOf(key));
    const page = new Page();
    for (const key of changed) {
      if (!page.isFull) page.add(key, viewOf(this.#context, key, { holding: undefined }));
    }
    return { hash, things: page.things, joins: page.joins, hasMore: page.count < changed.length };
  }

  accept(asker: Asker, ask: AskOf<"accept">): AnswerOf<"accept"> {
    const { world, book } = this.#context;
    this.#requireDecider(asker);
    const builder = this.#builderFor(asker, ask.builder);
    const { entries, hash } = this.#layerOf(builder);
    if (entries.length === 0) throw new Refusal("nothing-to-do", "There is nothing to accept.");
    if (hash !== ask.hash)
      throw new Refusal("conflict", "It has changed since you looked. Review it again.");
    this.#requireWhole(builder.id);
    this.#requireRoom(builder, entries.length);
    const keys = entries.map(keyOf);
    for (const key of keys) requireFree(this.#context, key);

    const proposal = this.#ledger.nextProposal;
    const rows = this.#ledger.nextRows(this.#stampOf(asker, builder, proposal), entries);
    const revisions = keys.map((key) => ({ author: builder.id, key }));
    world.queueInput({ kind: "revise-layer", layer: "personal", revisions });
    world.queueInput({ kind: "append-canon", rows });
    for (const key of keys) book.set(key, undefined);
    this.#conclude(asker, builder, "has made your work part of the world", keys);
    this.#desk.forgetHistory(builder.account);
    return { proposal };
  }

  decline(asker: Asker, id: string): void {
    this.#requireDecider(asker);
    this.#conclude(
      asker,
      this.#builderFor(asker, id),
      "has declined your proposal. Your work is still yours",
      [],
    );
  }

  revert(asker: Asker, proposal: string): void {
    const { world, book, people } = this.#context;
    this.#requireDecider(asker);
    const rows = this.#ledger.inForce(proposal);
    const builder = rows.length > 0 && people.withId(rows[0].builder);
    if (!builder) throw new Refusal("nothing-to-do", "That is not part of the world.");
    this.#requireWhole(builder.id);
    const changes = this.#changesBy(rows);
    const keys = changes.map(({ entry }) => keyOf(entry));
    for (const key of keys) requireFree(this.#context, key);

    const reverts = this.#ledger.nextRows(this.#stampOf(asker, builder, proposal), keys);
    const revisions = changes.map(({ author, entry }) => ({ author, key: keyOf(entry), entry }));
    world.queueInput({ kind: "append-canon", rows: reverts });
    world.queueInput({ kind: "revise-layer", layer: "personal", revisions });
    for (const { author, key, entry } of revisions) book.set(key, holdingOf(author, entry));
    this.#conclude(
      asker,
      builder,
      "has taken your work out of the world. It is yours to change again",
      keys,
    );
  }

  accepted(before: string | undefined): AnswerOf<"accepted"> {
    const all = this.#ledger.acceptances.reverse();
    const first = all.findIndex(({ proposal }) => proposal === before) + 1;
    const end = first + PAGE_ACCEPTANCES;
    return { acceptances: all.slice(first, end), hasMore: end < all.length };
  }

  /** The hash covers its edits too, or one that was undone again could be shown in its place. */
  #layerOf({ id }: Builder): Pick<LayerExtract, "entries" | "hash"> {
    const { entries, hash } = extractLayer(this.#context, id);
    return { entries, hash: hashRecord([hash, this.#desk.versions.get(id) ?? 0]) };
  }

  /** Those that the rows made. Refused if anything later changes or stands on one of them. */
  #changesBy(rows: readonly CanonRow[]): Change[] {
    const { book, state } = this.#context;
    const seqs = new Set(rows.map(({ event }) => event.seq));
    const keys = new Set(rows.map(({ event }) => event.key));
    const made = new Set(rows.flatMap(({ event }) => (event.op === "put" ? event.key : [])));
    const logged = state.layers.edits.added.filter((change) => seqOf(change) !== undefined);
    const isLater = (change: Change): boolean =>
      (seqOf(change) ?? 0) > rows[rows.length - 1].event.seq;
    const leansOnIt = ({ entry }: Change): boolean =>
      keys.has(keyOf(entry)) || idsNeededBy(entry).some((iid) => made.has(iid));
    if (logged.filter(isLater).some(leansOnIt))
      throw new Refusal(
        "conflict",
        "Work that was accepted later builds on this. Revert that first.",
      );
    for (const key of keys) {
      const holding =
        book.get(key) ?? (made.has(key) ? book.get(book.dependantsOf(key)[0]) : undefined);
      if (!holding) continue;
      const name = this.#context.people.withId(holding.builder)?.name;
      throw new Refusal(
        "conflict",
        `${name} has since changed or built on this. Take that back first.`,
        key,
      );
    }
    return logged.filter((change) => seqs.has(seqOf(change) ?? 0));
  }

  /** Anyone may look at their own layer, and at one that is proposed. */
  #builderFor({ account }: Asker, id: string): Builder {
    const builder = this.#context.people.withId(id);
    if (builder && (builder.isProposing || builder.account === account)) return builder;
    throw new Refusal("nothing-to-do", "That work is not being proposed.");
  }

  #requireDecider({ isOwner }: Asker): void {
    if (!isOwner) throw new Refusal("read-only", "Only the world's owner may decide that.");
    // The log is read from the kernel, which has yet to take the last decision.
    if (this.#context.world.pendingInputs.some(({ kind }) => kind === "append-canon"))
      throw new Refusal("busy", "The last decision is still being carried out. Try again.");
  }

  #requireWhole(builder: string): void {
    if (this.#context.book.dormantChanges().some(({ author }) => author === builder))
      throw new Refusal(
        "busy",
        "Part of this work needs a mod that is not loaded. Switch that on first.",
      );
  }

  #requireRoom({ id, name }: Builder, more: number): void {
    const { layers, canon } = this.#context.state;
    const own = layers.edits.added.filter((one) => one.author === id && one.layer === "canonical");
    if (own.length + more > MAX_ACCEPTED) {
      const message = `The world holds at most ${withCommas(MAX_ACCEPTED)} accepted entries by ${name}.`;
      throw new Refusal("over-budget", message);
    }
    if (canon.rows.length + more > MAX_EVENTS) {
      const message = `The world's log holds at most ${withCommas(MAX_EVENTS)} events. Export this as a mod instead.`;
      throw new Refusal("over-budget", message);
    }
  }

  #stampOf(asker: Asker, { id, name }: Builder, proposal: string): Stamp {
    const via = { proposal, reviewer: nameOf(asker) };
    return {
      builder: id,
      ts: new Date().toISOString(),
      author: name,
      via,
      build: this.#options.build(),
    };
  }

  #setProposing(builder: Builder, isProposing: boolean, keys: string[] = []): void {
    const { isProposing: _, ...rest } = builder;
    this.#context.people.keep(isProposing ? { ...rest, isProposing } : rest);
    this.#options.onEdit(keys);
  }

  #conclude(asker: Asker, builder: Builder, deed: string, keys: string[]): void {
    this.#setProposing(builder, false, keys);
    if (builder.account !== asker.account)
      this.#desk.notices.tell(builder.account, `${nameOf(asker)} ${deed}.`);
  }
}
