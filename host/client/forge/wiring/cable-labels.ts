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

/** Where a label is tried, in turn: how far along its cable, and how many labels above that. */
const ON_ARCH = [
  { along: 0.5, raised: 0 },
  { along: 0.3, raised: 0 },
  { along: 0.68, raised: 0 },
  { along: 0.5, raised: 1 },
  { along: 0.5, raised: 2 },
];
const ON_STUB = [
  { along: 1, raised: 0 },
  { along: 1, raised: 1 },
];

type Place = (typeof ON_ARCH)[number];

interface Berth {
  cable: Cable;
  text: string;
  place: Place;
  x: number;
  y: number;
  width: number;
}

interface Label {
  element: HTMLButtonElement;
  text: HTMLElement;
  berth?: Berth;
}

const scratch = new Vector3();

function overlap(a: Berth, b: Berth): boolean {
  return Math.abs(a.y - b.y) < SIZE_PX.height && Math.abs(a.x - b.x) < (a.width + b.width) / 2;
}

/** Labels the nearest cables that there is room for: the selection's first, and then the flawed. */
export class CableLabels {
  readonly element = el("div", "cable-labels");
  readonly #editor: Editor;
  readonly #cables: Cables;
  readonly #labels: Label[];
  #chosenRevision = 0;
  #chosenS = 0;

  constructor(editor: Editor, cables: Cables, onPress: (wire: Wire) => void) {
    this.#editor = editor;
    this.#cables = cables;
    this.#labels = Array.from({ length: MAX_LABELS }, () => {
      const text = quoted("");
      const press = (): void => label.berth && onPress(label.berth.cable.wire);
      const label: Label = { element: button("cable-label", press, text), text };
      label.element.tabIndex = -1;
      label.element.hidden = true;
      this.element.append(label.element);
      return label;
    });
  }

  follow(): void {
    const { revision, nowS } = this.#cables;
    if (revision !== this.#chosenRevision || nowS - this.#chosenS >= CHOOSE_EVERY_S) {
      const chosen = this.#choose();
      for (const [index, label] of this.#labels.entries()) {
        label.berth = chosen.at(index);
        setText(label.text, label.berth?.text ?? "");
      }
      this.#chosenRevision = revision;
      this.#chosenS = nowS;
    }
    for (const { element, berth } of this.#labels) {
      const spot = berth && this.#spotOn(berth.cable, berth.place);
      element.hidden = !spot;
      if (!berth || !spot) continue;
      element.style.translate = `calc(${spot.x}px - 50%) calc(${spot.y}px - 50%)`;
      element.dataset.kind = berth.cable.kind;
      element.toggleAttribute("data-firing", this.#cables.isPulsing(berth.cable));
    }
  }

  /** Undefined off the screen. */
  #spotOn({ curve }: Cable, { along, raised }: Place): { x: number; y: number } | undefined {
    const spot = this.#editor.toScreen(curve.getPoint(along, scratch));
    const { x = -1, y = -1 } = spot ?? {};
    const isInView = x >= 0 && y >= 0 && x <= innerWidth && y <= innerHeight;
    return isInView ? { x, y: y - raised * SIZE_PX.height } : undefined;
  }

  #choose(): Berth[] {
    const { position: eye } = this.#editor.camera;
    const ahead = this.#editor.camera.getWorldDirection(new Vector3());
    const candidates = this.#cables.all.flatMap((cable) => {
      const away = cable.curve.getPoint(0.5, scratch).sub(eye);
      const awayM = away.length();
      const isNear = cable.isSelected || (awayM < WITHIN_M && away.dot(ahead) > awayM / 2);
      if (!cable.isFirst || !isNear) return [];
      return {
        cable,
        awayM,
        urgency: 2 * Number(cable.isSelected) + Number(cable.kind === "flawed"),
      };
    });
    candidates.sort((a, b) => b.urgency - a.urgency || a.awayM - b.awayM);
    const taken: Berth[] = [];
    for (const { cable } of candidates.slice(0, MAX_TRIED)) {
      const text = cableLabel(cable.wire);
      const width = SIZE_PX.margin + SIZE_PX.letter * text.length;
      const berths = (cable.end ? ON_ARCH : ON_STUB).flatMap((place) => {
        const spot = this.#spotOn(cable, place);
        return spot ? { cable, text, place, width, ...spot } : [];
      });
      const free = berths.find((berth) => !taken.some((other) => overlap(berth, other)));
      // However crowded it is, a dangling stub keeps its question mark.
      const mark = cable.wire.flaw === "dangling" &&
        berths.length > 0 && { ...berths[0], text: "?", width: SIZE_PX.height };
      const berth = free ?? mark;
      if (berth && taken.push(berth) === MAX_LABELS) break;
    }
    return taken;
  }
}
