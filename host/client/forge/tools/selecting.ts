import { MAX_GROUP_ENTRIES, type ThingView } from "../../../forge/protocol.ts";
import { el } from "../../ui/dom.ts";
import type { Drag, Editor, Spot } from "../editor.ts";

/** A box takes in nothing further off than this, which would be too small to have been meant. */
const REACH_M = 80;

export function toggleSelected(editor: Editor, { iid }: ThingView): void {
  const next = new Set(editor.selection);
  if (!next.delete(iid)) next.add(iid);
  editor.select(next);
}

/** Adds to the selection each thing whose middle is in the box, if the tool in hand works on it. */
export function boxSelect(editor: Editor, start: Spot): Drag {
  const outline = editor.labels.appendChild(el("div", "selection-box"));
  let box = new DOMRect(start.x, start.y);
  return {
    move({ x, y }) {
      box = new DOMRect(start.x, start.y, x - start.x, y - start.y);
      const { top, right, bottom, left } = box;
      outline.style.inset = `${top}px ${innerWidth - right}px ${innerHeight - bottom}px ${left}px`;
    },
    end() {
      outline.remove();
      const inside = [...editor.figures.all].flatMap((standing) => {
        const middle = editor.figures.middleOf(standing);
        const at = middle.distanceTo(editor.camera.position) < REACH_M && editor.toScreen(middle);
        const isInside =
          at && at.x > box.left && at.x < box.right && at.y > box.top && at.y < box.bottom;
        return isInside && !editor.tool.whyNot?.(standing.thing) ? standing.thing : [];
      });
      // The town lies behind every build, so its things count only if nothing built is there.
      const built = inside.filter(({ owner, builder }) => owner === builder);
      const wanted = built.length > 0 ? built : inside;
      const all = new Set([...editor.selection, ...wanted.map(({ iid }) => iid)]);
      if (all.size <= MAX_GROUP_ENTRIES) editor.select(all);
      else
        editor.say(`That is ${all.size} things. One edit takes ${MAX_GROUP_ENTRIES}.`, "warning");
    },
    cancel: () => outline.remove(),
  };
}
