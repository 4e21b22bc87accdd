import type { Choice, Listing, Refusal } from "../protocol.ts";
import { button, type Child, el, field, fill, quoted } from "../ui/dom.ts";
import { modButton } from "../ui/mods/mod-row.ts";
import { diagnosticNotices } from "../ui/mods/review-summary.ts";
import { askDesk } from "./ask-desk.ts";
import { consentForm, hubDetails, standingOf } from "./hub-details.ts";
import type { OfferedHub } from "./protocol.ts";

export interface HubTabListener {
  atHand(id: string): Listing | undefined;
  /** The hub may have revoked something. `atHand` is up to date once this has ended. */
  refreshed(): Promise<void>;
  installed(choice: Choice): Promise<void>;
}

const TYPING_PAUSE_MS = 300;
const MAX_QUERY_LENGTH = 200;

/** The mods screen's three columns while the hub is being browsed. */
export class HubTab {
  readonly #on: HubTabListener;
  readonly #query = field("search", "Search the hub");
  readonly #list = el("ul", "mod-list");
  readonly #details = el("article", "hub-details");
  readonly #about = el("div", "");
  readonly #problems = el("div", "hub-problems");
  readonly elements: HTMLElement[] = [
    el("div", "hub-shelf", this.#query, this.#list),
    this.#details,
    el("aside", "", this.#problems, this.#about),
  ];
  #address = "";
  #isAllowed = false;
  #found: Listing[] = [];
  #next: string | undefined;
  #selected: Listing | undefined;
  /** An answer that a later search or a later selection has overtaken is dropped. */
  #searches = 0;
  #selections = 0;
  #typing: ReturnType<typeof setTimeout> | undefined;

  constructor(on: HubTabListener) {
    this.#on = on;
    this.#problems.role = "alert";
    Object.assign(this.#query, { placeholder: "Search the hub", maxLength: MAX_QUERY_LENGTH });
    this.#query.addEventListener("input", () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.#search(), TYPING_PAUSE_MS);
    });
  }

  show(hub: OfferedHub | undefined): void {
    this.#query.disabled = true;
    if (!hub) {
      const how = el("code", "", "modyard play --hub ADDRESS");
      fill(
        this.#details,
        el("h2", "", "No hub is named"),
        el("p", "", "To browse one, start the game with ", how, "."),
      );
      return;
    }
    this.#address = hub.address;
    fill(this.#about, el("h3", "", "Hub"), el("p", "", quoted(hub.address)));
    if (hub.isKnown || this.#isAllowed) {
      void this.#connect();
      return;
    }
    fill(
      this.#details,
      el("h2", "", "This world names a hub that is new to you"),
      el(
        "p",
        "",
        "Nothing has been sent to ",
        quoted(hub.address),
        ". Connect only if you trust whoever made this world.",
      ),
      el(
        "p",
        "install-buttons",
        button("primary", () => this.#connect(), "Connect"),
      ),
    );
  }

  /** Shows a refusal, or clears the last one. */
  #accepted<Answer extends object>(answer: Answer | Refusal, heading: string): answer is Answer {
    const notices: Child[] =
      "refusal" in answer ? [el("h2", "error", heading), ...diagnosticNotices(answer.refusal)] : [];
    fill(this.#problems, ...notices);
    return notices.length === 0;
  }

  async #connect(): Promise<void> {
    this.#isAllowed = true;
    fill(this.#details, el("p", "muted", "Asking the hub…"));
    const answer = await askDesk("refresh", {});
    if (!this.#accepted(answer, "The hub cannot be used")) {
      this.#list.replaceChildren();
      fill(
        this.#details,
        el(
          "p",
          "",
          button("", () => this.#connect(), "Try again"),
        ),
      );
      return;
    }
    fill(
      this.#about,
      el("h3", "", "Hub"),
      el("p", "", quoted(this.#address)),
      el(
        "p",
        "muted",
        "Every mod here has passed its sandbox test, and a moderator has approved it.",
      ),
      el("h3", "", "Its key"),
      el("p", "muted", el("code", "", answer.key)),
    );
    await this.#on.refreshed();
    this.#query.disabled = false;
    await this.#search();
  }

  async #search(after?: string): Promise<void> {
    const search = ++this.#searches;
    const answer = await askDesk("search", { query: this.#query.value, after });
    if (search !== this.#searches || !this.#accepted(answer, "The search failed")) return;
    this.#found = after === undefined ? answer.found : [...this.#found, ...answer.found];
    this.#next = answer.next;
    if (after === undefined) this.#select(this.#found[0]);
    else this.#showFound();
  }

  #showFound(): void {
    const rows = this.#found.map((listing) => {
      const { note = "" } = standingOf(listing, this.#on.atHand(listing.id));
      const select = (): void => this.#select(listing);
      const row = el("li", "mod-row", modButton(listing, select, el("small", "muted", note)));
      row.ariaCurrent = String(listing === this.#selected);
      return row;
    });
    const more = button("", () => this.#search(this.#next), "More");
    const focused = [...this.#list.querySelectorAll("button")].indexOf(
      document.activeElement as HTMLButtonElement,
    );
    fill(this.#list, ...rows, this.#next !== undefined && el("li", "more", more));
    this.#list.querySelectorAll("button")[focused]?.focus();
  }

  #select(listing: Listing | undefined): void {
    this.#selected = listing;
    this.#selections++;
    const details = listing
      ? hubDetails(this.#address, listing, this.#on.atHand(listing.id), () => this.#plan(listing))
      : [el("p", "muted", "The hub has no such mod.")];
    fill(this.#details, ...details);
    this.#details.scrollTop = 0;
    this.#showFound();
  }

  async #plan(listing: Listing): Promise<void> {
    const selection = ++this.#selections;
    const cancel = (): void => this.#select(listing);
    fill(this.#details, el("p", "muted", "Downloading and checking…"));
    const answer = await askDesk("plan", { id: listing.id });
    if (selection !== this.#selections) return;
    if (!this.#accepted(answer, "It cannot be installed")) return cancel();
    const accept = async (choice: Choice): Promise<void> => {
      fill(this.#details, el("p", "muted", "Installing…"));
      const done = await askDesk("install", { hashes: answer.steps.map(({ hash }) => hash) });
      if (this.#accepted(done, "It was not installed")) await this.#on.installed(choice);
      cancel();
    };
    fill(this.#details, ...consentForm(answer.steps, { accept, cancel }));
  }
}
