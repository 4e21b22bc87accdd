import { groupBy } from "../../../../kernel/collections/lists-by-key.ts";
import { counted } from "../../../../kernel/formats/figures.ts";
import { whyNotPlace } from "../../../forge/access.ts";
import type { ClassListing } from "../../../forge/protocol.ts";
import { classTitle } from "../../../forge/titles.ts";
import { button, el, field, fill, onEnter, quoted } from "../../ui/dom.ts";
import type { Editor } from "../editor.ts";
import { paintThumbnail } from "./thumbnail.ts";

const MAX_LISTED = 200;
const THUMBNAIL_PX = 96;
const SORTS = [
  ["object", "Things"],
  ["logic", "Logic"],
  ["zone", "Zones"],
] as const;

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
  readonly #tabs = el(
    "div",
    "catalogue-tabs",
    ...SORTS.map(([sort, label]) => button("", () => this.#browse(sort), label)),
  );
  readonly element = el("div", "catalogue", this.search, this.#tabs, this.#list);
  /** By class. Each is painted when it is first scrolled into view. */
  readonly #thumbnails = new Map<string, HTMLCanvasElement>();
  readonly #watcher = new IntersectionObserver((changes) => {
    for (const { isIntersecting, target } of changes)
      if (isIntersecting) this.#paint(target as HTMLCanvasElement);
  });
  #sort: ClassListing["sort"] = "object";
  readonly #editor: Editor;
  readonly #choose: (listing: ClassListing) => void;

  constructor(editor: Editor, choose: (listing: ClassListing) => void) {
    this.#editor = editor;
    this.#choose = choose;
    this.search.placeholder = "Search: bench, trigger, speaker…";
    this.search.addEventListener("input", () => this.render());
    onEnter(this.search, () => this.#list.querySelector<HTMLElement>("button:enabled")?.click());
  }

  render(): void {
    const query = this.search.value.trim();
    const found = searchClasses(this.#editor.catalogue.classes, query).filter(
      ({ sort }) => query !== "" || sort === this.#sort,
    );
    const listed = found.slice(0, MAX_LISTED);
    const more = found.length - listed.length;
    const sections = query
      ? [[counted(found.length, "result"), listed] as const]
      : [...groupBy(listed, ({ modTitle }) => modTitle)];
    this.#tabs.hidden = query !== "";
    for (const [rank, [sort]] of SORTS.entries())
      this.#tabs.children[rank].ariaPressed = String(sort === this.#sort);
    this.#watcher.disconnect();
    fill(
      this.#list,
      ...sections.flatMap(([title, listings]) => [
        el("h3", "", quoted(title)),
        ...listings.map((listing) => this.#row(listing)),
      ]),
      found.length === 0 && el("p", "muted", "The mods of this world have nothing like that."),
      more > 0 && el("p", "muted", `Search to find the other ${more}.`),
    );
  }

  /** For a world whose classes may look different. */
  startAfresh(): void {
    this.#thumbnails.clear();
    this.render();
  }

  #browse(sort: ClassListing["sort"]): void {
    this.#sort = sort;
    this.render();
  }

  #thumbnailOf(classId: string): HTMLElement {
    if (!this.#editor.figures.figureOf({ classId }).look) return el("i", "thumbnail");
    const painted = this.#thumbnails.get(classId);
    if (painted) return painted;
    const size = { width: THUMBNAIL_PX, height: THUMBNAIL_PX };
    const canvas = Object.assign(el("canvas", "thumbnail"), size);
    canvas.dataset.classId = classId;
    this.#watcher.observe(canvas);
    return canvas;
  }

  #paint(canvas: HTMLCanvasElement): void {
    const { classId = "" } = canvas.dataset;
    const { look } = this.#editor.figures.figureOf({ classId });
    if (look) paintThumbnail(canvas, look);
    this.#thumbnails.set(classId, canvas);
    this.#watcher.unobserve(canvas);
  }

  #row(listing: ClassListing): HTMLElement {
    const refusal = whyNotPlace(this.#editor.status, listing);
    const title = classTitle(listing.id);
    const row = button(
      "catalogue-row",
      () => this.#choose(listing),
      this.#thumbnailOf(listing.id),
      el("b", "", quoted(title)),
      el("span", "muted", quoted(refusal ?? listing.description ?? listing.modTitle)),
    );
    row.ariaLabel = title;
    row.title = `${listing.id}\n${listing.description ?? ""}`;
    row.disabled = refusal !== undefined;
    return row;
  }
}
