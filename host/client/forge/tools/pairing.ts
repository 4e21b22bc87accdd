// What Weld and Parent share: one thing is chosen and then another, and a tie can be cut again.
import type { OverlayEntry } from "../../../../kernel/formats/documents.ts";
import type { ThingView } from "../../../forge/protocol.ts";
import { button, el, fill, quoted, whenChanged } from "../../ui/dom.ts";
import type { AddOn, Editor, Pointer, Tool } from "../editor.ts";
import { thingTitle } from "../titles.ts";

/** A button that cuts a tie. */
interface Cut {
  label: string;
  entry: OverlayEntry;
}

export interface Pairing extends Pick<Tool, "id" | "label" | "icon"> {
  tint: number;
  firstHint(verb: string): string;
  secondHint(verb: string, firstTitle: string): string;
  whyNotFirst(thing: ThingView): string | undefined;
  whyNotSecond(first: ThingView, second: ThingView): string | undefined;
  /** Without a second, the ground or a building was chosen. Text is a refusal. */
  tie(first: ThingView, second: ThingView | undefined): OverlayEntry | string;
  cutsOf(thing: ThingView): Cut[];
}

const MAX_CUTS = 6;

export function pairingTool(editor: Editor, pairing: Pairing): AddOn {
  const { id, label, icon, tint } = pairing;
  const options = el("div", "option-group");
  let pointer: Pointer | undefined;

  const chosen = (): ThingView | undefined => {
    const [iid] = editor.selection;
    return editor.things.get(iid);
  };
  const apply = async (entry: OverlayEntry): Promise<void> => {
    if (await editor.edit({ kind: "apply", entries: [entry] })) editor.select([]);
  };
  const showCuts = whenChanged((cuts: Cut[]) =>
    fill(options, ...cuts.map((cut) => button("", () => apply(cut.entry), quoted(cut.label)))),
  );
  const refresh = (): void => {
    const first = editor.tool === tool ? chosen() : undefined;
    showCuts(first ? pairing.cutsOf(first).slice(0, MAX_CUTS) : []);
  };

  const tool: Tool = {
    id,
    label,
    icon,
    options,
    hoverTint: tint,
    hint(verb) {
      const first = chosen();
      return first ? pairing.secondHint(verb, thingTitle(first)) : pairing.firstHint(verb);
    },
    whyNot(thing) {
      const first = chosen();
      if (!first) return pairing.whyNotFirst(thing);
      return first.iid === thing.iid ? undefined : pairing.whyNotSecond(first, thing);
    },
    onEnter: () => editor.select([]),
    onHover(at) {
      pointer = at;
    },
    onTap({ thing, surface }) {
      const first = chosen();
      if (!first) return editor.select(thing ? [thing.iid] : []);
      if (thing ? thing.iid === first.iid : !surface) return editor.select([]);
      const entry = pairing.tie(first, thing);
      if (typeof entry === "string") editor.say(entry, "warning");
      else void apply(entry);
    },
  };
  return {
    tools: [tool],
    onSelection: refresh,
    onFeed: refresh,
    onFrame() {
      const first = editor.tool === tool ? chosen() : undefined;
      const from = first && editor.middleOf(first.iid);
      const to = pointer?.thing ? editor.middleOf(pointer.thing.iid) : pointer?.surface?.point;
      if (from && to) editor.strokes.dashes(from, to, tint);
    },
  };
}
