import "../../style/inspector.css";
import { counted } from "../../../../kernel/formats/figures.ts";
import { TICKS_PER_SECOND } from "../../../../kernel/schedule/system.ts";
import { portOf, valueWordOf } from "../../../forge/phrases.ts";
import type { ThingView } from "../../../forge/protocol.ts";
import { outputOf, sentenceText, valueText } from "../../../forge/sentences.ts";
import type { Wire } from "../../../forge/wire-graph.ts";
import { type Child, el, fill, quoted } from "../../ui/dom.ts";
import { thingTitle } from "../titles.ts";
import type { WireTool } from "../wiring/wire-tool.ts";
import type { Wiring } from "../wiring/wiring.ts";
import { KeyvalueFields } from "./keyvalue-fields.ts";
import { Redrawn } from "./redrawn.ts";
import { TryOut } from "./try-out.ts";
import { incomingList } from "./wire-list.ts";
import { WiresSection } from "./wires-section.ts";

const MAX_INCOMING_SHOWN = 20;

interface Section {
  element: HTMLElement;
  update(): void;
}

interface Shown {
  iid: string;
  sections: Section[];
  /** What it was last drawn from. */
  revision?: number;
  rights?: string;
}

/** The panel that shows the selected thing: its wires, its settings, and what it last did. */
export class Inspector {
  readonly #content = el("div", "inspector");
  readonly #about = new Redrawn("about");
  readonly #lastOutput = new Redrawn("last-output");
  readonly #incoming = new Redrawn("incoming");
  readonly #wiring: Wiring;
  readonly #wires: WiresSection;
  #shown: Shown | undefined;

  constructor(wiring: Wiring, tool: WireTool) {
    this.#wiring = wiring;
    this.#wires = new WiresSection(wiring, tool);
  }

  /** `index` is a wire to draw the eye to. */
  open(iid: string, index?: number): void {
    const { editor } = this.#wiring;
    if (!editor.things.has(iid)) return;
    editor.select([iid]);
    this.#turnTo(iid);
    this.update();
    if (index !== undefined) this.#wires.pointOut(index);
  }

  openSelection(): void {
    const { selection } = this.#wiring.editor;
    if (selection.size === 1) this.open([...selection][0]);
  }

  close(): void {
    this.#shown = undefined;
    this.#wiring.editor.hidePanel(this.#content);
  }

  /** While it is open, it follows the selection. */
  update(): void {
    if (!this.#shown) return;
    const { editor, graph, revision } = this.#wiring;
    const [iid] = editor.selection;
    const thing = editor.selection.size === 1 ? editor.things.get(iid) : undefined;
    if (!thing) {
      this.close();
      return;
    }
    const shown = this.#turnTo(iid);
    this.#showLastOutput(thing);
    const { people, closed, isKids } = editor.status;
    const rights = JSON.stringify([people, closed, isKids]);
    if (shown.revision === revision && shown.rights === rights) return;
    const isNew = shown.revision === undefined;
    Object.assign(shown, { revision, rights });
    const onClose = (): void => {
      this.#shown = undefined;
    };
    editor.showPanel({ title: quoted(thingTitle(thing)), content: this.#content, onClose });
    this.#about.show([iid, thing.entity === 0, rights], () => this.#aboutOf(thing));
    this.#wires.show(thing);
    this.#showIncoming(graph.into(iid).filter(({ source }) => source.iid !== iid));
    for (const section of shown.sections) section.update();
    if (isNew) this.#content.parentElement?.scrollTo(0, 0);
  }

  #turnTo(iid: string): Shown {
    if (this.#shown?.iid === iid) return this.#shown;
    const sections = [new TryOut(this.#wiring, iid), new KeyvalueFields(this.#wiring, iid)];
    const parts = [this.#about, this.#wires, this.#incoming, this.#lastOutput, ...sections];
    fill(this.#content, ...parts.map(({ element }) => element));
    this.#shown = { iid, sections };
    return this.#shown;
  }

  #aboutOf(thing: ThingView): Child[] {
    const { editor } = this.#wiring;
    const { description, io } = editor.classes.get(thing.class) ?? {};
    const whyNot = this.#wiring.whyNotWire(thing);
    const saysLines = Object.keys(io?.inputs ?? {}).some(
      (name) => valueWordOf(portOf(io, "inputs", name)) === "line",
    );
    const notice = (...children: Child[]): HTMLElement => el("p", "notice", ...children);
    return [
      description && el("p", "muted", quoted(description)),
      whyNot && notice(quoted(whyNot)),
      thing.entity === 0 &&
        notice("This is not in the world just now. Start it afresh to bring it back."),
      saysLines &&
        !editor.catalogue.canSpeak &&
        notice("No mod in this world gives speakers a voice, so it will be silent."),
    ];
  }

  #showLastOutput(thing: ThingView): void {
    const { editor } = this.#wiring;
    const last = editor.outputs.get(thing.iid);
    const agoS = last ? Math.floor((editor.tick - last.tick) / TICKS_PER_SECOND) : 0;
    const ago = agoS < 60 ? `${agoS} s ago` : `${Math.floor(agoS / 60)} min ago`;
    this.#lastOutput.show([last, ago], () => {
      const heading = el("h3", "", "Last output");
      if (!last) return [heading, el("p", "muted", "None yet.")];
      const value =
        last.value !== null &&
        valueText(last.value, outputOf(thing, last.output, editor).type, editor);
      const when = el("span", "muted", agoS < 1 ? "just now" : ago);
      return [
        heading,
        el("p", "", el("code", "", last.output), " ", value && quoted(value), " ", when),
      ];
    });
  }

  #showIncoming(wires: Wire[]): void {
    const shown = wires.slice(0, MAX_INCOMING_SHOWN);
    const facts = shown.map((wire) => [
      wire.source.iid,
      wire.index,
      wire.flaw,
      sentenceText(wire, this.#wiring.editor),
    ]);
    this.#incoming.show([facts, wires.length], () => {
      if (wires.length === 0) return [];
      const more = wires.length - shown.length;
      return [
        el("h3", "", "Wires to it"),
        incomingList(this.#wiring, shown, ({ source, index }) => this.open(source.iid, index)),
        more > 0 && el("p", "muted", `And ${counted(more, "other")}.`),
      ];
    });
  }
}
