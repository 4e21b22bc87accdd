import type { IoValue } from "../../../../kernel/io/values.ts";
import { accessTo } from "../../../forge/access.ts";
import type { Port } from "../../../forge/phrases.ts";
import type { ThingView } from "../../../forge/protocol.ts";
import { clause, nounOf, valueText } from "../../../forge/sentences.ts";
import { button, el } from "../../ui/dom.ts";
import type { Wiring } from "../wiring/wiring.ts";
import { pickInput, pickValue } from "./pickers.ts";
import { Redrawn } from "./redrawn.ts";
import { wordsView } from "./sentence-view.ts";

/** Sends a thing one input, as a wire would. It changes no layer, so there is nothing to undo. */
export class TryOut {
  readonly #view = new Redrawn("try-out");
  readonly element = el(
    "section",
    "",
    el(
      "header",
      "",
      el("h3", "", "Try an input"),
      button("quiet", () => this.#restart(), "Start it afresh"),
    ),
    this.#view.element,
  );
  readonly #wiring: Wiring;
  readonly #iid: string;
  #chosen: { input: Port; value: IoValue | undefined } | undefined;

  constructor(wiring: Wiring, iid: string) {
    this.#wiring = wiring;
    this.#iid = iid;
  }

  update(): void {
    const thing = this.#wiring.editor.things.get(this.#iid);
    this.element.hidden = !thing || "why" in accessTo(this.#wiring.editor.status, thing);
    if (!thing || this.element.hidden) return;
    const { input, value } = this.#chosen ?? this.#likeliest(thing);
    this.#view.show([thing.name, input.name, value], () => {
      const text = valueText(value, input.type, this.#wiring.editor);
      const words = clause(input, "input", { text: nounOf(thing) }, { text, slot: "param" });
      const sentence = wordsView([{ text: "Now " }, ...words, { text: "." }], {
        input: () => this.#pickInput(thing, input),
        param: () => this.#pickValue(thing, input, value),
      });
      return [sentence, button("", () => this.#wiring.send([thing], input.name, value), "Send")];
    });
  }

  #inputsOf(thing: ThingView): Port[] {
    return this.#wiring.fitting.inputsThatFit(thing, "", "!self");
  }

  /** What a wire sends it or, with none, what it is chiefly for. */
  #likeliest(thing: ThingView): { input: Port; value: IoValue | undefined } {
    const { graph, fitting } = this.#wiring;
    const inputs = this.#inputsOf(thing);
    const conn = graph.into(thing.iid).at(0)?.conn;
    const wired = inputs.find(({ name }) => name === conn?.input);
    const input = wired ?? inputs[0];
    const param = wired && (conn?.param as IoValue | undefined);
    return { input, value: param ?? fitting.firstValue(input, thing, "!self") };
  }

  async #pickInput(thing: ThingView, current: Port): Promise<void> {
    const inputs = this.#inputsOf(thing);
    const picked = await pickInput(inputs, nounOf(thing), current.name);
    const input = inputs.find(({ name }) => name === picked);
    if (input)
      this.#chosen = { input, value: this.#wiring.fitting.firstValue(input, thing, "!self") };
    this.update();
  }

  async #pickValue(source: ThingView, input: Port, current: unknown): Promise<void> {
    const value = await pickValue(this.#wiring, { input, source, target: "!self", current });
    if (value !== undefined) this.#chosen = { input, value };
    this.update();
  }

  /** It comes back if it was destroyed, and so do its wires that were used up. */
  async #restart(): Promise<void> {
    const reply = await this.#wiring.editor.ask({ kind: "restart", iids: [this.#iid] });
    if (reply.ok) this.#wiring.editor.say("It is as it was when it was placed.", "good");
    else this.#wiring.editor.say(reply.reason, "error");
  }
}
