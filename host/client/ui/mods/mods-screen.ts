import { askDesk } from "../../hub/ask-desk.ts";
import { HubTab } from "../../hub/hub-tab.ts";
import type { SimulationLink } from "../../page/simulation-link.ts";
import type { Choice, Listing, ModChoice, Opened, Refusal, Review } from "../../protocol.ts";
import { button, type Child, el, fill, quoted } from "../dom.ts";
import { backButton, framedScreen, heading } from "../framed-screen.ts";
import { modDetails } from "./mod-details.ts";
import { ModRow } from "./mod-row.ts";
import { diagnosticNotices, reviewSummary } from "./review-summary.ts";
import { Tabs } from "./tabs.ts";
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
  const rank = ({ id, addedAs, isInstalled, isRequired }: Listing): number => {
    if (isRequired) return 3;
    if (addedAs !== undefined || isInstalled) return 0;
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
  readonly #details = el("article", "mod-details", el("p", "muted", "Reading the mods…"));
  readonly #summary = el("div", "review");
  readonly #refusedZips = el("div", "refused-zips");
  readonly #apply = button("primary", () => this.#applyDraft(), "Apply");
  readonly #undo = button("quiet", () => this.#undoEdits(), "Undo changes");
  readonly #hubTab = new HubTab({
    atHand: (id) => this.#listingOf(id),
    refreshed: () => this.#restock(),
    installed: (choice) => this.#onInstalled(choice),
  });
  readonly #tabs: Tabs;
  #world: Pick<Opened, "hub" | "isCurated"> = { isCurated: false };
  #running: Choice = new Map();
  #draft: Choice = new Map();
  #rows: ModRow[] = [];
  #selected: string | undefined;
  #review: Review | undefined;
  #reviewing: Promise<void> | undefined;
  #isReviewStale = false;
  #areListingsStale = true;

  constructor(link: SimulationLink, on: ModsListener) {
    this.#link = link;
    this.#on = on;
    const drop = zipDrop((files) => this.#addZips(files));
    const atHand = [
      el("div", "mod-shelf", this.#list, drop),
      this.#details,
      el("aside", "", this.#refusedZips, this.#summary),
    ];
    const onHub = this.#hubTab.elements;
    this.#tabs = new Tabs([
      { label: "Your mods", elements: atHand },
      { label: "Hub", elements: onHub, onShow: () => this.#hubTab.show(this.#world.hub) },
    ]);
    this.element = framedScreen(
      "mods",
      heading("Mods", this.#tabs.element, backButton(on.close)),
      ...atHand,
      ...onHub,
      el("footer", "", el("p", "muted", APPLY_NOTE), this.#undo, this.#apply),
    );
  }

  onShow(): void {
    this.#tabs.showFirst();
    this.#refusedZips.replaceChildren();
    if (this.#areListingsStale) void this.#refresh();
  }

  /** `selected` is the mod to show first. */
  setWorld(world: Pick<Opened, "hub" | "isCurated">, selected: string | undefined): void {
    this.#world = world;
    this.#selected = selected;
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

  #listingOf(id: string): Listing | undefined {
    return this.#review?.listings.find((listing) => listing.id === id);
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
        this.#showRefusal(added, quoted(file.name), " was not added");
        continue;
      }
      // What was allowed to another release, which may be another author's, is asked again.
      Object.assign(this.#choiceOf(added.id), { isOn: true, grants: [] });
      this.#selected = added.id;
      this.#areListingsStale = true;
      this.#edited();
    }
  }

  #showRefusal({ refusal }: Refusal, ...title: Child[]): void {
    this.#refusedZips.append(
      el("div", "", el("h2", "error", ...title), ...diagnosticNotices(refusal)),
    );
  }

  async #restock(): Promise<void> {
    await this.#link.call("restock");
    this.#areListingsStale = true;
    await this.#refresh();
  }

  /** A mod that is updated keeps its settings, but what it was allowed has been asked again. */
  async #onInstalled(choice: Choice): Promise<void> {
    for (const [id, { isOn, grants }] of choice) {
      // A dropped zip still stands in for it, and keeps its own answers.
      if (this.#listingOf(id)?.addedAs !== undefined) continue;
      const drafted = this.#choiceOf(id);
      Object.assign(drafted, { isOn: isOn || drafted.isOn, grants });
    }
    [this.#selected] = choice.keys();
    this.#undo.disabled = false;
    await this.#restock();
    this.#tabs.showFirst();
  }

  async #remove({ id, isInstalled }: Listing): Promise<void> {
    const answer = isInstalled ? await askDesk("uninstall", { id }) : undefined;
    if (answer && "refusal" in answer) return this.#showRefusal(answer, "It was not removed");
    await (isInstalled ? this.#link.call("restock") : this.#link.call("removeZip", id));
    this.#switchOff(id);
  }

  #switchOff(id: string): void {
    this.#choiceOf(id).isOn = false;
    this.#areListingsStale = true;
    this.#edited();
  }

  async #keep({ hash = "" }: Listing): Promise<void> {
    const answer = await askDesk("keep", { hash });
    if ("refusal" in answer) this.#showRefusal(answer, "That was not remembered");
    else await this.#restock();
  }

  /** One review is under way at a time, and only one of the latest draft is shown. */
  #refresh(): Promise<void> {
    this.#isReviewStale = true;
    this.#reviewing ??= this.#reviewDraft();
    return this.#reviewing;
  }

  async #reviewDraft(): Promise<void> {
    this.#apply.disabled = true;
    this.#summary.ariaBusy = "true";
    let review: Review;
    do {
      this.#isReviewStale = false;
      review = await this.#link.call("review", this.#draft);
    } while (this.#isReviewStale);
    this.#reviewing = undefined;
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
    const on = {
      changed: () => this.#edited(),
      remove: () => this.#remove(listing),
      switchOff: () => this.#switchOff(listing.id),
      keep: this.#world.isCurated ? undefined : () => this.#keep(listing),
    };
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
