import type { ThingView } from "../../../forge/protocol.ts";
import type { Editor } from "../editor.ts";
import type { Drawing } from "./drawing.ts";
import { markersInSight } from "./in-sight.ts";
import { NameTags } from "./name-tags.ts";
import { TINTS } from "./tints.ts";

/** Chooses, for each picture, what to mark, outline and name. */
export class Annotations {
  readonly #editor: Editor;
  readonly #drawing: Drawing;
  readonly #tags: NameTags;

  constructor(editor: Editor, drawing: Drawing) {
    this.#editor = editor;
    this.#drawing = drawing;
    this.#tags = new NameTags(editor);
  }

  draw(hovered: ThingView | undefined): void {
    const { figures, camera, joins, selection, tool } = this.#editor;
    const drawing = this.#drawing;
    for (const iid of selection) {
      const standing = figures.get(iid);
      if (standing) drawing.highlight(standing, TINTS.selected);
    }
    const pointed = tool.ignoresThings ? undefined : figures.get(hovered?.iid);
    if (pointed && !selection.has(pointed.thing.iid)) {
      const isRefused = tool.whyNot?.(pointed.thing) !== undefined;
      drawing.highlight(pointed, isRefused ? TINTS.readOnly : (tool.hoverTint ?? TINTS.hovered));
    }
    this.#tags.describe(pointed);

    const markers = markersInSight(figures, camera);
    for (const standing of markers) drawing.reveal(standing);
    this.#tags.nameMarkers(markers);
    for (const join of joins.values()) if (join.op === "weld") drawing.weld(join);
    for (const child of figures.children) drawing.parentage(child);
  }
}
