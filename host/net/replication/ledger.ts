import type { Outline } from "../wire/state/outlines.ts";
import { PASSING } from "../wire/state/packet.ts";
import type { Feed } from "./feed.ts";
import { Item, type Terms } from "./item.ts";
import { Shares } from "./shares.ts";

/** Every item of one realm, and the feeds that are told of them. */
export class Ledger {
  readonly shares = new Shares();
  readonly feeds = new Set<Feed>();
  readonly #items = new Set<Item>();
  #lastId = PASSING;

  /** It must be `set`, or given a `refresh` that sets it, before the next packets are filled. */
  add(terms: Terms): Item {
    const item = new Item(++this.#lastId, terms);
    this.#items.add(item);
    for (const feed of this.feeds) feed.offer(item);
    return item;
  }

  remove(item: Item): void {
    this.#items.delete(item);
    item.end();
  }

  /** Tells those in range of something that happens once. */
  announce(terms: Terms, outline: Outline, lanes: readonly number[]): void {
    const item = new Item(PASSING, terms);
    item.refresh = () => item.set(outline, lanes);
    for (const feed of this.feeds) feed.offer(item);
  }

  open(feed: Feed): void {
    this.feeds.add(feed);
    for (const item of this.#items) feed.offer(item);
  }

  close(feed: Feed): void {
    this.feeds.delete(feed);
    for (const item of this.#items) item.dropCopies((copy) => feed.owns(copy));
  }
}
