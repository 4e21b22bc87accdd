import { counted, withCommas } from "../../../../kernel/formats/figures.ts";
import type { Budget, Gauge } from "../../../forge/protocol.ts";
import { button, el, fill, meter, whenChanged } from "../../ui/dom.ts";
import type { AddOn, Editor } from "../editor.ts";

const GAUGES: [keyof Budget, label: string, meaning: string][] = [
  ["entities", "Entities", "The things that you have placed."],
  ["wires", "Wires", "The wires that lead from them."],
  ["firesPerSecond", "Fires/s", "Signals along your wires. Past the limit, they wait their turn."],
];
const NEARLY_FULL = 0.8;

function gauge(label: string, { used, limit }: Gauge): HTMLElement {
  const share = limit > 0 ? used / limit : 0;
  const bar = meter(share);
  bar.className = share >= 1 ? "error" : share >= NEARLY_FULL ? "warning" : "good";
  const figures = [used, limit].map((count) => withCommas(Math.round(count)));
  return el("span", "gauge", el("span", "", label, " ", el("b", "", figures.join(" / "))), bar);
}

/** The meter in the bar, and behind it the panel for the whole of one's work. */
export function budget(editor: Editor): AddOn {
  const restart = async (): Promise<void> => {
    const reply = await editor.ask({ kind: "restart" });
    if (reply.ok) editor.say(`${counted(reply.count, "thing")} back as built.`, "good");
    else editor.say(reply.reason, "error");
  };
  editor.addButton("Restart build", restart).title = "Put your things back as you built them";

  const details = el("div", "stack");
  const panel = el(
    "div",
    "stack",
    details,
    button("", () => editor.edit({ kind: "clear" }), "Clear my work"),
    el("p", "muted", "It takes away all that you have built and changed. Undo brings it back."),
  );
  const meters = editor.addButton("", () => editor.showPanel({ title: "Budget", content: panel }));
  meters.className = "budget";
  const show = whenChanged((gauges: Budget) => {
    fill(meters, ...GAUGES.map(([key, label]) => gauge(label, gauges[key])));
    fill(
      details,
      ...GAUGES.map(([key, label, meaning]) =>
        el("div", "", gauge(label, gauges[key]), el("p", "muted", meaning)),
      ),
    );
  });
  return { onFeed: ({ status }) => show(status.budget) };
}
