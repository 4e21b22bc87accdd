import type {
  ClassListing,
  Feed,
  ForgeCatalogue,
  ForgeStatus,
  JoinView,
  LastOutput,
  ThingView,
} from "../../forge/protocol.ts";
import type { Editor } from "./editor.ts";

const UNUSED = { used: 0, limit: 0 };

/** The page's copy of what the layers hold. */
export class FeedReader {
  catalogue: ForgeCatalogue = { classes: [], lines: [], concepts: [], canSpeak: false };
  readonly classes = new Map<string, ClassListing>();
  readonly things = new Map<string, ThingView>();
  readonly joins = new Map<string, JoinView>();
  readonly outputs = new Map<string, LastOutput>();
  status: ForgeStatus = {
    isOwner: false,
    isKids: false,
    mayChangeTown: false,
    budget: { entities: UNUSED, wires: UNUSED, firesPerSecond: UNUSED },
    people: [],
  };
  readonly #ask: Editor["ask"];
  readonly #onFeed: (feed: Feed) => void;
  #latest: Feed | undefined;
  #reading = Promise.resolve();

  constructor(ask: Editor["ask"], onFeed: (feed: Feed) => void) {
    this.#ask = ask;
    this.#onFeed = onFeed;
  }

  get tick(): number {
    return this.#latest?.tick ?? 0;
  }

  /** A feed with all that is known, for a listener that has heard none. */
  get whole(): Feed | undefined {
    const [things, joins] = [[...this.things.values()], [...this.joins.values()]];
    return this.#latest && { ...this.#latest, isFresh: true, things, joins, gone: [] };
  }

  /** One read follows another, so that each sees all that was done before it was asked for. */
  read(): Promise<void> {
    this.#reading = this.#reading.then(() => this.#catchUp());
    return this.#reading;
  }

  async #catchUp(): Promise<void> {
    do {
      const feed = await this.#ask({ kind: "feed", cursor: this.#latest?.cursor });
      if (!feed.ok) return this.#close(feed.reason);
      if (feed.isFresh) {
        const catalogue = await this.#ask({ kind: "catalogue" });
        if (!catalogue.ok) return this.#close(catalogue.reason);
        this.#startAfresh(catalogue);
      }
      this.#take(feed);
    } while (this.#latest?.hasMore);
  }

  #close(reason: string): void {
    this.status = { ...this.status, closed: reason };
  }

  #startAfresh(catalogue: ForgeCatalogue): void {
    this.catalogue = catalogue;
    for (const known of [this.classes, this.things, this.joins, this.outputs]) known.clear();
    for (const listing of catalogue.classes) this.classes.set(listing.id, listing);
  }

  #take(feed: Feed): void {
    for (const output of feed.outputs) this.outputs.set(output.iid, output);
    for (const iid of feed.gone) {
      this.things.delete(iid);
      this.joins.delete(iid);
      this.outputs.delete(iid);
    }
    for (const thing of feed.things) this.things.set(thing.iid, thing);
    for (const join of feed.joins) this.joins.set(join.iid, join);
    this.status = feed.status;
    this.#latest = feed;
    this.#onFeed(feed);
  }
}
