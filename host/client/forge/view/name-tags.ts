import { clamp } from "../../../../kernel/space/clamp.ts";
import { el, fill, quoted, setText, whenChanged } from "../../ui/dom.ts";
import type { Editor } from "../editor.ts";
import { ownerTitle, thingTitle } from "../titles.ts";
import type { Standing } from "./figures.ts";
import { cornersOf } from "./strokes.ts";

const MAX_TAGS = 16;
/** A tag this near to an earlier one is left out. */
const ROOM_PX = { across: 80, down: 20 };
/** The card keeps this far from the edges of the page. */
const MARGIN_PX = { across: 120, down: 130 };

function moveTo(element: HTMLElement, x: number, y: number): void {
  element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
}

/** Names under the nearest markers, and a card over the thing that is pointed at. */
export class NameTags {
  readonly #editor: Editor;
  readonly #tags = Array.from({ length: MAX_TAGS }, () => el("bdi", "marker-tag"));
  readonly #card = el("div", "thing-card");

  readonly #write = whenChanged(([title, owner, note]: (string | undefined)[]) =>
    fill(
      this.#card,
      el("b", "", quoted(title ?? "")),
      el("span", "muted", quoted(owner ?? "")),
      note && el("span", "warning", quoted(note)),
    ),
  );

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.labels.append(...this.#tags, this.#card);
  }

  /** `markers` is nearest first. */
  nameMarkers(markers: Standing[]): void {
    const taken: { x: number; y: number }[] = [];
    for (const standing of markers) {
      if (taken.length === MAX_TAGS) break;
      const at = this.#editor.toScreen(this.#editor.figures.middleOf(standing));
      const isCrowded = taken.some(
        ({ x, y }) =>
          at && Math.abs(x - at.x) < ROOM_PX.across && Math.abs(y - at.y) < ROOM_PX.down,
      );
      if (!at || isCrowded || standing.look) continue;
      const tag = this.#tags[taken.push(at) - 1];
      setText(tag, thingTitle(standing.thing));
      moveTo(tag, at.x, at.y);
    }
    for (const [index, tag] of this.#tags.entries()) tag.hidden = index >= taken.length;
  }

  describe(standing: Standing | undefined): void {
    const { figures, status, tool } = this.#editor;
    const corners = standing ? cornersOf(standing.bounds, figures.matrixOf(standing)) : [];
    const seen = corners.flatMap((corner) => this.#editor.toScreen(corner) ?? []);
    const middle = standing && this.#editor.toScreen(figures.middleOf(standing));
    this.#card.hidden = !middle;
    if (!standing || !middle) return;
    const { thing } = standing;
    const absence =
      thing.entity === 0 ? "Gone in play. “Restart build” brings it back." : undefined;
    this.#write([thingTitle(thing), ownerTitle(status, thing), tool.whyNot?.(thing) ?? absence]);
    const x = clamp(middle.x, MARGIN_PX.across, innerWidth - MARGIN_PX.across);
    moveTo(this.#card, x, Math.max(Math.min(middle.y, ...seen.map(({ y }) => y)), MARGIN_PX.down));
  }
}
