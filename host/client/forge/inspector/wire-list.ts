import type { Connection } from "../../../../kernel/formats/documents.ts";
import { sentenceOf } from "../../../forge/sentences.ts";
import { isActivator, type Wire } from "../../../forge/wire-graph.ts";
import { button, el } from "../../ui/dom.ts";
import type { Wiring } from "../wiring/wiring.ts";
import { type WordActions, wordsView } from "./sentence-view.ts";

/** What may be done to a wire. A read-only one has none of it. */
export interface WireActions {
  pick(wire: Wire, key: keyof Connection): void;
  change(wire: Wire, change: Partial<Connection>): void;
  remove(wire: Wire): void;
  tryOut(wire: Wire): void;
}

const KEYS = ["output", "target", "input", "param", "delay", "times"] as const;

function flawText({ flaw, conn }: Wire): string | undefined {
  if (flaw === "loop")
    return "This is part of a loop with no delay, so once started it fires 60 times a second. Give one of its wires a delay.";
  if (!flaw) return undefined;
  return isActivator(conn.target)
    ? "Nothing in this world takes this input from a stranger, so it does nothing."
    : "Nothing that it names can do this, so it does nothing.";
}

export function removeButton(wire: Wire, actions: WireActions): HTMLElement {
  const element = button("quiet remove", () => actions.remove(wire), "✕");
  element.ariaLabel = "Remove this wire";
  element.title = element.ariaLabel;
  return element;
}

function card(wiring: Wiring, wire: Wire, words: WordActions, last?: HTMLElement): HTMLElement {
  const flaw = flawText(wire);
  const sentence = wordsView(sentenceOf(wire, wiring.editor), words);
  return el("li", flaw ? "wire flawed" : "wire", sentence, last, flaw && el("p", "error", flaw));
}

/** A thing's own wires, as sentences. */
export function wireList(
  wiring: Wiring,
  wires: readonly Wire[],
  actions?: WireActions,
): HTMLElement {
  const cards = wires.map((wire) => {
    if (!actions) return card(wiring, wire, {});
    const words = Object.fromEntries(KEYS.map((key) => [key, () => actions.pick(wire, key)]));
    const tryOut = wire.targets.length > 0 && button("primary", () => actions.tryOut(wire), "Try");
    return card(
      wiring,
      wire,
      words,
      el("div", "wire-buttons", removeButton(wire, actions), tryOut),
    );
  });
  return el("ul", "wire-list", ...cards);
}

/** The wires that lead to a thing. They belong to their sources, and are changed there. */
export function incomingList(
  wiring: Wiring,
  wires: readonly Wire[],
  goTo: (wire: Wire) => void,
): HTMLElement {
  const cards = wires.map((wire) => {
    const link = button("quiet", () => goTo(wire), "Go to");
    return card(wiring, wire, {}, link);
  });
  return el("ul", "wire-list", ...cards);
}
