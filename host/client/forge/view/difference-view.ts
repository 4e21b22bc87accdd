// Shows differences as ghosts and lines in the world, and as a list.
import "../../style/sharing.css";
import { Vector3 } from "three";
import type { Differences, Sort } from "../../../forge/differences.ts";
import type { ThingView } from "../../../forge/protocol.ts";
import { el, quoted } from "../../ui/dom.ts";
import type { Editor, Ghost } from "../editor.ts";
import { TINTS } from "./tints.ts";

/** A wildcard's other matches are not drawn. */
const MAX_TARGETS = 16;
/** An object's origin is often on the ground, where a line would be lost. */
const LIFT = new Vector3(0, 0.4, 0);

function ghostOf({ class: classId, variant, kv, pose }: ThingView, sort: Sort): Ghost {
  return { classId, variant, kv, pose, tint: TINTS[sort] };
}

export function differenceList({ lines }: Differences): HTMLElement {
  const list = el("ul", "differences");
  for (const { sort, text } of lines) list.append(el("li", sort, quoted(text)));
  return list;
}

export class DifferenceView {
  readonly #editor: Editor;
  readonly #key: string;
  #shown: Differences | undefined;

  constructor(editor: Editor, key: string) {
    this.#editor = editor;
    this.#key = key;
  }

  show(differences: Differences | undefined): void {
    this.#shown = differences;
    const ghosts = differences?.things.flatMap(({ before, after }) => {
      if (after) return ghostOf(after, before ? "changed" : "added");
      return before ? ghostOf(before, "removed") : [];
    });
    this.#editor.showGhosts(this.#key, ghosts ?? []);
  }

  /** Moves the camera to take it all in. */
  frame(): void {
    const things = this.#shown?.things.flatMap(({ before, after }) => after ?? before ?? []) ?? [];
    if (things.length > 0) this.#editor.frame(things.map((thing) => this.#placeOf(thing)));
  }

  #placeOf({ class: classId, pose }: ThingView): Vector3 {
    const origin = new Vector3(...pose.position);
    return this.#editor.classes.get(classId)?.sort === "object" ? origin.add(LIFT) : origin;
  }

  /** For each picture. */
  draw(): void {
    const { strokes } = this.#editor;
    for (const { before, after } of this.#shown?.things ?? []) {
      if (before && after)
        strokes.dashes(this.#placeOf(before), this.#placeOf(after), TINTS.changed);
    }
    for (const { sort, wire } of this.#shown?.wires ?? []) {
      for (const target of wire.targets.slice(0, MAX_TARGETS))
        strokes.dashes(this.#placeOf(wire.source), this.#placeOf(target), TINTS[sort]);
    }
  }
}
