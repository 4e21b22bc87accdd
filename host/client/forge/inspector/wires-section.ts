import type { ThingView } from "../../../forge/protocol.ts";
import { sentenceText } from "../../../forge/sentences.ts";
import { button, el, toggle } from "../../ui/dom.ts";
import type { WireTool } from "../wiring/wire-tool.ts";
import type { Wiring } from "../wiring/wiring.ts";
import { IN_THE_WORLD, pickChange } from "./pickers.ts";
import { Redrawn } from "./redrawn.ts";
import { type WireActions, wireList } from "./wire-list.ts";
import { wireTable } from "./wire-table.ts";

/** A thing's own wires, as sentences or as a table. */
export class WiresSection {
  readonly #view = new Redrawn("");
  readonly #tableSwitch = toggle("Table", false, () => this.#showAgain());
  readonly element = el(
    "section",
    "wires",
    el(
      "header",
      "",
      el("h3", "", "Its wires"),
      el("label", "switch-target", "Table", this.#tableSwitch),
    ),
    this.#view.element,
  );
  readonly #wiring: Wiring;
  readonly #tool: WireTool;
  #iid = "";

  readonly #actions: WireActions = {
    pick: async (wire, key) => {
      const change = await pickChange(this.#wiring, wire, key);
      if (change?.target === IN_THE_WORLD) this.#tool.move(wire);
      else if (change) this.#actions.change(wire, change);
    },
    change: async (wire, change) => {
      if (!(await this.#wiring.change(wire, change))) this.#showAgain();
    },
    remove: (wire) => this.#wiring.remove(wire),
    tryOut: (wire) => this.#wiring.tryOut(wire),
  };

  constructor(wiring: Wiring, tool: WireTool) {
    this.#wiring = wiring;
    this.#tool = tool;
  }

  show(thing: ThingView): void {
    const wiring = this.#wiring;
    const wires = wiring.graph.from(thing.iid);
    const actions = wiring.whyNotWire(thing) ? undefined : this.#actions;
    const facts = wires.map((wire) => [wire.conn, wire.flaw, sentenceText(wire, wiring.editor)]);
    this.#iid = thing.iid;
    this.#view.show([thing.iid, thing.name, facts, !actions], () => {
      const listed = this.#tableSwitch.checked ? wireTable : wireList;
      const add = (): void =>
        void this.#tool.beginAt(wiring.editor.things.get(thing.iid) ?? thing, true);
      return [
        wires.length > 0 ? listed(wiring, wires, actions) : el("p", "muted", "None yet."),
        actions && button("add-wire", add, "Add a wire"),
      ];
    });
  }

  pointOut(index: number): void {
    const row = this.element.querySelectorAll(".wire")[index];
    row?.scrollIntoView({ block: "nearest" });
    row?.animate({ backgroundColor: ["rgb(255 197 51 / 35%)", "transparent"] }, 1200);
  }

  #showAgain(): void {
    const thing = this.#wiring.editor.things.get(this.#iid);
    this.#view.forget();
    if (thing) this.show(thing);
  }
}
