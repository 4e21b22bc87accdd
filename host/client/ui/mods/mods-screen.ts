import type { SimulationLink } from "../../page/simulation-link.ts";
import type { Choice, Listing, ModChoice, Refusal, Review } from "../../protocol.ts";
import { button, el, fill, quoted } from "../dom.ts";
import { keycaps } from "../keycaps.ts";
import { modDetails } from "./mod-details.ts";
import { ModRow } from "./mod-row.ts";
import { diagnosticNotices, reviewSummary } from "./review-summary.ts";
import { zipDrop } from "./zip-drop.ts";

export interface ModsListener {
  apply(choice: Choice): Promise<Refusal | undefined>;
  open(): void;
  close(): void;
  isAvailable(): boolean;
}

const APPLY_NOTE =
  "The world carries on. What a mod has made is kept while it is off, and comes back with it.";

/** The player's own come first, then the world's, and last those that cannot be switched off. */
function inListOrder(listings: Listing[], running: Choice): Listing[] {
  const rank = ({ id, addedAs, isRequired }: Listing): number => {
    if (isRequired) return 3;
    if (addedAs !== undefined) return 0;
    return running.get(id)?.isOn ? 1 : 2;
  };
  return listings.toSorted((a, b) => rank(a) - rank(b));
}

/** Edits a draft of the choice of mods. The running world changes only when that is applied. */
export class ModsScreen {
  readonly element: HTMLElement;
  readonly hidesWorld = true;
  readonly #link: SimulationLink;
  readonly #on: ModsListener;
  readonly #list = el("ul", "mod-list");
  readonly #details = el("article", "mod-details");
  readonly #summary = el("div", "review");
  readonly #refusedZips = el("div", "refused-zips");
  readonly #apply = button("primary", () => this.#applyDraft(), "Apply");
  readonly #undo = button("quiet", () => this.#undoEdits(), "Undo changes");
  #running: Choice = new Map();
  #draft: Choice = new Map();
  #rows: ModRow[] = [];
  #selected: string | undefined;
  #review: Review | undefined;
  #isReviewing = false;
  #isReviewStale = false;
  #areListingsStale = true;

  constructor(link: SimulationLink, on: ModsListener) {
    this.#link = link;
    this.#on = on;
    this.element = el(
      "section",
      "screen mods",
      el("header", "", el("h1", "", "Mods"), button("quiet", on.close, "Back", keycaps("menu"))),
      el(
        "div",
        "mod-shelf",
        this.#list,
        zipDrop((files) => this.#addZips(files)),
      ),
      this.#details,
      el("aside", "", this.#refusedZips, this.#summary),
      el("footer", "", el("p", "muted", APPLY_NOTE), this.#undo, this.#apply),
    );
  }

  onShow(): void {
    this.#refusedZips.replaceChildren();
    if (this.#areListingsStale) void this.#refresh();
  }

  setRunning(choice: Choice): void {
    this.#running = structuredClone(choice);
    this.#draft = choice;
    this.#areListingsStale = true;
    this.#undo.disabled = true;
  }

  #choiceOf(id: string): ModChoice {
    const choice = this.#draft.get(id) ?? { isOn: false, grants: [], settings: new Map() };
    this.#draft.set(id, choice);
    return choice;
  }

  #edited(): void {
    this.#undo.disabled = false;
    void this.#refresh();
  }

  #undoEdits(): void {
    this.setRunning(this.#running);
    void this.#refresh();
  }

  async #applyDraft(): Promise<void> {
    const refused = await this.#on.apply(this.#draft);
    if (refused)
      fill(this.#summary, ...reviewSummary({ listings: [], diagnostics: refused.refusal }));
  }

  async #addZips(files: File[]): Promise<void> {
    if (!this.#on.isAvailable()) return;
    this.#on.open();
    for (const file of files) {
      const added = await this.#link.call("addZip", file);
      if ("refusal" in added) {
        const refusal = el("div", "");
        fill(
          refusal,
          el("h2", "error", quoted(file.name), " was not added"),
          ...diagnosticNotices(added.refusal),
        );
        this.#refusedZips.append(refusal);
        continue;
      }
      // What was allowed to another release, which may be another author's, is asked again.
      Object.assign(this.#choiceOf(added.id), { isOn: true, grants: [] });
      this.#selected = added.id;
      this.#areListingsStale = true;
      this.#edited();
    }
  }

  async #removeZip(id: string): Promise<void> {
    await this.#link.call("removeZip", id);
    this.#choiceOf(id).isOn = false;
    this.#areListingsStale = true;
    this.#edited();
  }

  /** One review is under way at a time, and only one of the latest draft is shown. */
  async #refresh(): Promise<void> {
    this.#isReviewStale = true;
    if (this.#isReviewing) return;
    this.#isReviewing = true;
    this.#apply.disabled = true;
    this.#summary.ariaBusy = "true";
    let review: Review;
    do {
      this.#isReviewStale = false;
      review = await this.#link.call("review", this.#draft);
    } while (this.#isReviewStale);
    this.#isReviewing = false;
    this.#review = review;
    this.#summary.ariaBusy = "false";
    this.#apply.disabled = !review.world;
    fill(this.#summary, ...reviewSummary(review));
    if (this.#areListingsStale) this.#showListings(inListOrder(review.listings, this.#running));
    this.#updateRows();
  }

  #showListings(listings: Listing[]): void {
    this.#areListingsStale = false;
    this.#rows = listings.map(
      (listing) =>
        new ModRow(listing, {
          select: () => this.#select(listing),
          switch: (isOn) => {
            this.#choiceOf(listing.id).isOn = isOn;
            this.#select(listing);
            this.#edited();
          },
        }),
    );
    fill(this.#list, ...this.#rows.map(({ element }) => element));
    this.#select(listings.find(({ id }) => id === this.#selected) ?? listings[0]);
  }

  #select(listing: Listing): void {
    this.#selected = listing.id;
    const on = { changed: () => this.#edited(), remove: () => this.#removeZip(listing.id) };
    fill(this.#details, ...modDetails(listing, this.#choiceOf(listing.id), on));
    this.#details.scrollTop = 0;
    this.#updateRows();
  }

  #updateRows(): void {
    for (const row of this.#rows) {
      const { id } = row.listing;
      row.update(this.#choiceOf(id).isOn, id === this.#selected, this.#review?.world);
    }
  }
}
