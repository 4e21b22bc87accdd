import type { Words } from "../../../forge/sentences.ts";
import { button, el, quoted } from "../../ui/dom.ts";

export type WordActions = Partial<Record<NonNullable<Words["slot"]>, () => void>>;

/** A sentence in which the words that have an action are buttons. */
export function wordsView(words: Words[], actions: WordActions): HTMLElement {
  const runs = words.map(({ text, slot }) => {
    const action = slot && actions[slot];
    if (!action) return el("bdi", "", text);
    const word = button("word", action, quoted(text));
    word.dataset.slot = slot;
    return word;
  });
  // A comma or a full stop never starts a line.
  const sentence = el("p", "sentence");
  for (const [index, run] of runs.entries()) {
    const mark = /^[,.…]/.exec(words[index].slot ? "" : words[index].text)?.[0];
    const before = runs[index - 1];
    if (mark && before instanceof HTMLButtonElement) {
      sentence.append(el("span", "with-mark", before, mark), words[index].text.slice(1));
    } else sentence.append(run);
  }
  return sentence;
}
