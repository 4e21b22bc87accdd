import { Vector3 } from "three";
import type { Wire } from "../../../forge/wire-graph.ts";
import { button, el, quoted, setText } from "../../ui/dom.ts";
import type { Editor } from "../editor.ts";
import { cableLabel } from "./cable-plan.ts";
import type { Cable, Cables } from "./cables.ts";

const MAX_LABELS = 24;
/** Of the nearest, this many are tried for room. */
const MAX_TRIED = 160;
const WITHIN_M = 60;
const CHOOSE_EVERY_S = 0.25;
/** Enough to keep labels apart without measuring them. */
const SIZE_PX = { letter: 7.5, margin: 20, height: 26 };

interface Label {
  element: HTMLButtonElement;
  text: HTMLElement;
  cable?: Cable;
}

const scratch = new Vector3();

/** At the top of an arch, or the tip of a stub. */
function placeOn({ curve, end }: Cable): Vector3 {
  return curve.getPoint(end ? 0.5 : 1, scratch);
}

/** Labels the nearest cables that there is room for: the selection's first, and then the flawed. */
export class CableLabels {
  readonly element = el("div", "cable-labels");
  readonly #editor: Editor;
  readonly #cables: Cables;
  readonly #labels: Label[];
  #chosenFrom: Cable[] = [];
  #chosenS = 0;

  constructor(editor: Editor, cables: Cables, onPress: (wire: Wire) => void) {
    this.#editor = editor;
    this.#cables = cables;
    this.#labels = Array.from({ length: MAX_LABELS }, () => {
      const text = quoted("");
      const press = (): void => label.cable && onPress(label.cable.wire);
      const label: Label = { element: button("cable-label", press, text), text };
      label.element.tabIndex = -1;
      label.element.hidden = true;
      this.element.append(label.element);
      return label;
    });
  }

  follow(): void {
    const { all, nowS } = this.#cables;
    if (all !== this.#chosenFrom || nowS - this.#chosenS >= CHOOSE_EVERY_S) {
      const chosen = this.#choose();
      for (const [index, label] of this.#labels.entries()) {
        label.cable = chosen.at(index);
        setText(label.text, label.cable ? cableLabel(label.cable.wire) : "");
      }
      this.#chosenFrom = all;
      this.#chosenS = nowS;
    }
    for (const { element, cable } of this.#labels) {
      const spot = cable && this.#editor.toScreen(placeOn(cable));
      element.hidden = !spot;
      if (!cable || !spot) continue;
      element.style.translate = `calc(${spot.x}px - 50%) calc(${spot.y}px - 50%)`;
      element.dataset.kind = cable.kind;
      element.toggleAttribute("data-firing", this.#cables.isPulsing(cable));
    }
  }

  #choose(): Cable[] {
    const eye = this.#editor.camera.position;
    const candidates = this.#cables.all.flatMap((cable) => {
      if (!cable.isFirst) return [];
      const place = placeOn(cable);
      const awayM = place.distanceTo(eye);
      const spot = awayM < WITHIN_M || cable.isSelected ? this.#editor.toScreen(place) : undefined;
      if (!spot || spot.x < 0 || spot.y < 0 || spot.x > innerWidth || spot.y > innerHeight)
        return [];
      const urgency = 2 * Number(cable.isSelected) + Number(cable.kind === "flawed");
      return { cable, ...spot, awayM, urgency };
    });
    candidates.sort((a, b) => b.urgency - a.urgency || a.awayM - b.awayM);
    const placed: { cable: Cable; x: number; y: number; width: number }[] = [];
    for (const { cable, x, y } of candidates.slice(0, MAX_TRIED)) {
      const width = SIZE_PX.margin + SIZE_PX.letter * cableLabel(cable.wire).length;
      const isCovered = placed.some(
        (other) =>
          Math.abs(other.y - y) < SIZE_PX.height &&
          Math.abs(other.x - x) < (other.width + width) / 2,
      );
      if (!isCovered && placed.push({ cable, x, y, width }) === MAX_LABELS) break;
    }
    return placed.map(({ cable }) => cable);
  }
}
