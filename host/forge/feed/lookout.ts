// Follows the kernel's layers and entities, and tells any number of readers what has changed.
import { isInstanceId, keyOf } from "../../../kernel/overlays/change.ts";
import type { ForgeContext } from "../context.ts";
import { Page, viewOf } from "../layers/views.ts";
import type { Feed } from "../protocol.ts";
import { Activity } from "./activity.ts";
import { Journal } from "./journal.ts";

/** When the journal has grown by this many ids, most will be of things long gone, so it starts again. */
const MAX_GROWTH = 50_000;

export class Lookout {
  readonly activity: Activity;
  readonly #context: ForgeContext;
  /** Changed in the kernel since `catchUp`. */
  readonly #stale = new Set<string>();
  /** Things with no entity, which may get one without any layer changing. */
  readonly #absent = new Set<string>();
  #journal = new Journal();
  #firstSize = 0;
  /** Tells this journal's cursors from those of any other, in this process or an earlier one. */
  #epoch = 0;
  #tick = -1;

  constructor(context: ForgeContext) {
    const { layers, entities, switchboard } = context.state;
    this.#context = context;
    this.activity = new Activity(context.state);
    switchboard.tap = this.activity;
    layers.onChange = ({ entry, holder }) => {
      if (holder === undefined) this.#stale.add(keyOf(entry));
    };
    entities.watchers.push({
      onDestroy: (entity) => {
        const iid = entities.instanceIds.get(entity);
        if (iid !== undefined && context.book.merged(iid)) this.#stale.add(iid);
        else if (iid !== undefined) this.activity.forget(iid);
      },
    });
    this.#startJournal();
  }

  /** Before each request. Only a tick changes the kernel, and it takes every edit that was queued. */
  catchUp(): void {
    const { book, state } = this.#context;
    if (state.tick === this.#tick) return;
    this.#tick = state.tick;
    for (const iid of this.#absent) if (state.instances.withId(iid)) this.#stale.add(iid);
    for (const key of [...this.#stale].filter(isInstanceId)) {
      book.reread(key);
      this.note(key);
    }
    this.#stale.clear();
    if (this.#journal.size > this.#firstSize + MAX_GROWTH) this.#startJournal();
  }

  read(
    cursor: readonly number[] = [],
    { hasThings = true } = {},
  ): Omit<Feed, "status" | "notices"> {
    const isFresh = cursor[0] !== this.#epoch;
    const [, things = 0, outputs = 0, pulses = this.activity.pulseCount] = isFresh ? [] : cursor;
    const page = new Page();
    let reached = things;
    let hasMore = false;
    for (const [revision, iid] of hasThings ? this.#journal.since(things) : []) {
      hasMore = page.isFull;
      if (hasMore) break;
      page.add(iid, viewOf(this.#context, iid));
      reached = revision;
    }
    const fired = this.activity.outputsSince(outputs);
    return {
      tick: this.#context.state.tick,
      cursor: [this.#epoch, reached, fired.revision, this.activity.pulseCount],
      isFresh,
      hasMore,
      ...page,
      pulses: this.activity.pulsesSince(pulses),
      outputs: fired.outputs,
    };
  }

  /** An edit is noted at once, and again when the next tick has given it an entity. */
  note(key: string): void {
    const { book, state } = this.#context;
    const entry = book.merged(key)?.entry;
    this.#journal.note(key);
    this.#absent[entry?.op === "place" && !state.instances.withId(key) ? "add" : "delete"](key);
    if (!entry) this.activity.forget(key);
  }

  #startJournal(): void {
    const { book, state } = this.#context;
    this.#journal = new Journal();
    this.#epoch = crypto.getRandomValues(new Uint32Array(1))[0];
    const keys = new Set(state.layers.changes.map(({ entry }) => keyOf(entry)));
    for (const key of keys) if (book.merged(key)) this.note(key);
    this.#firstSize = this.#journal.size;
  }
}
