import { CubicBezierCurve3 } from "three";
import type { ThingView } from "../../../forge/protocol.ts";
import { clause, nounOf, outputOf } from "../../../forge/sentences.ts";
import type { Wire } from "../../../forge/wire-graph.ts";
import { button, el, fill } from "../../ui/dom.ts";
import type { Pointer, Tool } from "../editor.ts";
import { pickOutput } from "../inspector/pickers.ts";
import { wordsView } from "../inspector/sentence-view.ts";
import { arch } from "./cable-curve.ts";
import { CableMesh } from "./cable-mesh.ts";
import { CABLE_TINTS } from "./cables.ts";
import type { Wiring } from "./wiring.ts";

/** A wire with one end in hand. */
interface Begun {
  iid: string;
  output: string;
  /** The wire that is being given another target. */
  moving?: Wire;
}

export interface WireListener {
  begun(): void;
  /** `index` is its place among its source's wires. */
  made(iid: string, index: number): void;
}

/** How far off the loose end hangs when the pointer is on the sky. */
const LOOSE_END_M = 8;

/** Makes a wire in two clicks: what happens, and then what answers. */
export class WireTool implements Tool {
  readonly id = "wire";
  readonly label = "Wire";
  readonly icon =
    "M3 18a2 2 0 1 0 4 0a2 2 0 1 0-4 0M17 6a2 2 0 1 0 4 0a2 2 0 1 0-4 0M5 16C5 4 19 20 19 8";
  readonly options = el("div", "wire-options");
  /** The cable that follows the pointer. */
  readonly loose = new CableMesh();
  readonly #curve = new CubicBezierCurve3();
  readonly #wiring: Wiring;
  readonly #on: WireListener;
  #begun: Begun | undefined;

  constructor(wiring: Wiring, on: WireListener) {
    this.#wiring = wiring;
    this.#on = on;
    this.#hold(undefined);
  }

  hint(verb: string): string {
    if (this.#source) return `Now ${verb.toLowerCase()} what should answer.`;
    return `${verb} the thing that starts it: something to use, a trigger, a timer…`;
  }

  whyNot(thing: ThingView): string | undefined {
    const source = this.#source;
    if (!source) return this.#wiring.whyNotWire(thing);
    if (thing.scope === source.scope) return undefined;
    return thing.builder === thing.owner
      ? "A wire reaches only things that the same person built."
      : "This came with the world, so no wire of yours reaches it. Place one of your own.";
  }

  onTap({ thing, isTouch }: Pointer): void {
    const source = this.#source;
    if (!source) {
      if (thing) void this.beginAt(thing, isTouch);
    } else if (thing && thing.iid !== source.iid) void this.#finish(source, thing);
    else this.onCancel();
  }

  onHover(pointer: Pointer | undefined): void {
    const { editor } = this.#wiring;
    const start = this.#begun && editor.middleOf(this.#begun.iid);
    this.loose.resize(start && pointer ? 1 : 0);
    if (!start || !pointer) return;
    const { thing, surface, ray } = pointer;
    const { v0, v3 } = this.#curve;
    v0.copy(start);
    v3.copy((thing && editor.middleOf(thing.iid)) ?? surface?.point ?? ray.at(LOOSE_END_M, v3));
    arch(this.#curve, 0);
    const tint = CABLE_TINTS[thing && this.whyNot(thing) ? "flawed" : "own"];
    this.loose.setCurve(0, this.#curve);
    this.loose.setLook(0, { tint, weight: 1.2, dashes: thing ? 0 : 14 });
  }

  onCancel(): boolean {
    const wasBegun = this.#begun !== undefined;
    this.#hold(undefined);
    return wasBegun;
  }

  onLeave(): void {
    this.#hold(undefined);
  }

  /** With a mouse it takes the likeliest output, which can be changed. A finger picks from a sheet. */
  async beginAt(source: ThingView, asks: boolean): Promise<void> {
    const { editor, fitting } = this.#wiring;
    editor.select([source.iid]);
    const output = asks
      ? await pickOutput(this.#wiring, source)
      : fitting.outputsOf(source).at(0)?.name;
    if (output) this.#take({ iid: source.iid, output });
  }

  move(wire: Wire): void {
    this.#take({ iid: wire.source.iid, output: wire.conn.output, moving: wire });
  }

  get #source(): ThingView | undefined {
    return this.#begun && this.#wiring.editor.things.get(this.#begun.iid);
  }

  #take(begun: Begun): void {
    const { editor } = this.#wiring;
    if (editor.tool !== this) editor.setTool(this.id);
    this.#on.begun();
    this.#hold(begun);
  }

  #hold(begun: Begun | undefined): void {
    this.#begun = begun;
    const source = this.#source;
    this.options.hidden = !source;
    this.loose.resize(0);
    if (!begun || !source) return;
    const when = clause(outputOf(source, begun.output, this.#wiring.editor), "output", {
      text: nounOf(source),
    });
    const change = async (): Promise<void> => {
      const output = await pickOutput(this.#wiring, source, begun.output);
      if (output && this.#begun === begun) this.#hold({ ...begun, output });
    };
    fill(
      this.options,
      wordsView([{ text: "When " }, ...when, { text: "…" }], { output: change }),
      button("quiet", () => this.onCancel(), "Cancel"),
    );
  }

  async #finish(source: ThingView, target: ThingView): Promise<void> {
    const { output, moving } = this.#begun as Begun;
    const wiring = this.#wiring;
    this.#hold(undefined);
    if (moving) {
      if (await wiring.change(moving, { output, target: target.iid }))
        this.#on.made(source.iid, moving.index);
      return;
    }
    const conn = wiring.fitting.connect(source, output, target.iid);
    if (!conn) wiring.editor.say("That has no input that this wire could use.", "error");
    else if (await wiring.add(source, conn)) this.#on.made(source.iid, source.conns?.length ?? 0);
  }
}
