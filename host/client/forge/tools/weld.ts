import type { JoinView, ThingView } from "../../../forge/protocol.ts";
import type { AddOn, Editor } from "../editor.ts";
import { thingTitle } from "../titles.ts";
import { WORLD } from "../view/drawing.ts";
import { TINTS } from "../view/tints.ts";
import { pairingTool } from "./pairing.ts";
import { whyNotMove } from "./rights.ts";

export function welding(editor: Editor): AddOn {
  const weldsOf = ({ iid }: ThingView): JoinView[] =>
    [...editor.joins.values()].filter(({ op, a, b }) => op === "weld" && (a === iid || b === iid));
  const whyNot = (thing: ThingView): string | undefined => {
    if (editor.classes.get(thing.class)?.parts.length) return whyNotMove(editor.status, thing);
    return `A ${thingTitle(thing)} has no body to weld. Parent makes it move with something.`;
  };

  return pairingTool(editor, {
    id: "weld",
    label: "Weld",
    icon: "M3 7h8v10H3zM13 7h8v10h-8zM8 12h8M12 4V2M12 22v-2",
    tint: TINTS.weld,
    firstHint: (verb) => `${verb} a thing to weld it to another, or to take a weld off.`,
    secondHint: (verb, title) => `${verb} what the ${title} is fixed to: a thing, or the ground.`,
    whyNotFirst: whyNot,
    whyNotSecond: (_, second) => whyNot(second),
    tie(first, second) {
      const other = second?.iid ?? WORLD;
      const isWelded = weldsOf(first).some(({ a, b }) => a === other || b === other);
      return isWelded
        ? "They are welded already."
        : { op: "weld", iid: "#weld", a: first.iid, b: other };
    },
    cutsOf: (thing) =>
      weldsOf(thing).map(({ iid, a, b }) => {
        const other = editor.things.get(a === thing.iid ? b : a);
        const label = `Unweld from the ${other ? thingTitle(other) : "ground"}`;
        return { label, entry: { op: "remove", target: iid } };
      }),
  });
}
