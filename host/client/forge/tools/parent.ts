import { accessTo } from "../../../forge/access.ts";
import type { AddOn, Editor } from "../editor.ts";
import { thingTitle } from "../titles.ts";
import { TINTS } from "../view/tints.ts";
import { pairingTool } from "./pairing.ts";
import { whyNotMove } from "./rights.ts";

export function parenting(editor: Editor): AddOn {
  return pairingTool(editor, {
    id: "parent",
    label: "Parent",
    icon: "M4 3h8v6H4zM8 9v9h6M14 15h6v6h-6z",
    tint: TINTS.parent,
    firstHint: (verb) => `${verb} a thing that should move with another, or to free it.`,
    secondHint: (verb, title) => `${verb} what the ${title} should move with.`,
    whyNotFirst: (thing) =>
      accessTo(editor.status, thing).may === "outward"
        ? "Only what has been built here can be given a parent."
        : whyNotMove(editor.status, thing),
    whyNotSecond: () => undefined,
    tie(child, parent) {
      if (!parent) return "The ground does not move. Choose a thing.";
      if (child.parent === parent.iid) return "It moves with that already.";
      return { op: "modify", target: child.iid, set: { parent: parent.iid } };
    },
    cutsOf({ iid, parent }) {
      if (parent === undefined) return [];
      const carrier = editor.things.get(parent);
      const label = `Free it from ${carrier ? `the ${thingTitle(carrier)}` : "its parent"}`;
      return [{ label, entry: { op: "modify", target: iid, unset: ["parent"] } }];
    },
  });
}
