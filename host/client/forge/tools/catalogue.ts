import { whyNotPlace } from "../../../forge/access.ts";
import type { ClassListing } from "../../../forge/protocol.ts";
import { groupBy } from "../../render/group-by.ts";
import { button, el, field, fill, quoted } from "../../ui/dom.ts";
import type { Editor } from "../editor.ts";
import { classTitle, countOf } from "../titles.ts";

const MAX_LISTED = 200;
const SORT_TITLES = { logic: "Logic", zone: "Zones" };

/** Those with every word of the query, with the best matches of their titles first. */
export function searchClasses(classes: readonly ClassListing[], query: string): ClassListing[] {
  const wanted = query.toLowerCase().trim();
  const words = wanted.split(/\s+/);
  const rankOf = ({ id }: ClassListing): number => {
    const title = classTitle(id);
    return title === wanted ? 0 : words.every((word) => title.includes(word)) ? 1 : 2;
  };
  const found = classes.filter(({ id, description = "", modTitle, sort }) => {
    const text = `${id} ${classTitle(id)} ${description} ${modTitle} ${sort}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return found.sort(
    (a, b) => rankOf(a) - rankOf(b) || classTitle(a.id).localeCompare(classTitle(b.id)),
  );
}

/** Every class that the world's mods have, to search and choose from. */
export class Catalogue {
  readonly search = field("search", "Search the catalogue");
  readonly #list = el("div", "catalogue-list");
  readonly element = el("div", "catalogue", this.search, this.#list);
  readonly #editor: Editor;
  readonly #choose: (listing: ClassListing) => void;

  constructor(editor: Editor, choose: (listing: ClassListing) => void) {
    this.#editor = editor;
    this.#choose = choose;
    this.search.placeholder = "Search: bench, trigger, speaker…";
    this.search.addEventListener("input", () => this.render());
    this.search.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.#list.querySelector<HTMLElement>("button:enabled")?.click();
    });
  }

  render(): void {
    const query = this.search.value.trim();
    const found = searchClasses(this.#editor.catalogue.classes, query);
    const listed = found.slice(0, MAX_LISTED);
    const more = found.length - listed.length;
    const sections = query
      ? [[countOf(found.length, "result"), listed] as const]
      : ["object", "logic", "zone"].flatMap((sort) => [
          ...groupBy(
            listed.filter((listing) => listing.sort === sort),
            (listing) => (listing.sort === "object" ? listing.modTitle : SORT_TITLES[listing.sort]),
          ),
        ]);
    fill(
      this.#list,
      ...sections.flatMap(([title, listings]) => [
        el("h3", "", quoted(title)),
        ...listings.map((listing) => this.#row(listing)),
      ]),
      more > 0 && el("p", "muted", `Search to find the other ${more}.`),
    );
  }

  #row(listing: ClassListing): HTMLElement {
    const refusal = whyNotPlace(this.#editor.status, listing);
    const title = classTitle(listing.id);
    const row = button(
      "catalogue-row",
      () => this.#choose(listing),
      el("b", "", quoted(title)),
      el("span", "muted", quoted(refusal ?? listing.description ?? listing.modTitle)),
    );
    row.ariaLabel = title;
    row.title = `${listing.id}\n${listing.description ?? ""}`;
    row.disabled = refusal !== undefined;
    return row;
  }
}
