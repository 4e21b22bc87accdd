import type { Connection } from "../../../../kernel/formats/documents.ts";
import { isSame } from "../../../../kernel/formats/same-json.ts";
import type { IoValue } from "../../../../kernel/io/values.ts";
import { accessTo } from "../../../forge/access.ts";
import type { Feed, ThingView } from "../../../forge/protocol.ts";
import { inputOf, nounOf } from "../../../forge/sentences.ts";
import { WireFitting } from "../../../forge/wire-fitting.ts";
import { type Rewiring, type Wire, WireGraph } from "../../../forge/wire-graph.ts";
import type { Editor } from "../editor.ts";

/** Each of a wildcard's matches takes a request, and a server answers only so many a second. */
const MAX_TRIED = 12;
const NOT_WIRABLE =
  "This came with the world, so its wires are fixed. Place one of your own to wire.";

/** The validator's own words for these are about files and ids. The inspector gives the cure. */
const FLAW_WARNINGS = new Map<string | undefined, string>([
  ["zero-delay-loop", "The red wires make a loop with no delay."],
  ["dangling-target", "The red stub is a wire that reaches nothing."],
]);

/** The world's wires as they now stand, and the edits that change them. */
export class Wiring {
  readonly editor: Editor;
  graph = new WireGraph(new Map(), new Map());
  /** Counts the feeds that have changed any thing. */
  revision = 0;
  #lastEdit: Promise<unknown> = Promise.resolve();

  constructor(editor: Editor) {
    this.editor = editor;
  }

  get fitting(): WireFitting {
    return new WireFitting(this.editor, this.graph);
  }

  /** Undefined if it has changed no thing. */
  takeIn({ isFresh, things, gone }: Feed): Rewiring | undefined {
    if (isFresh) this.graph = new WireGraph(new Map(), this.editor.classes);
    else if (things.length === 0 && gone.length === 0) return undefined;
    this.revision++;
    return this.graph.update(things, gone);
  }

  whyNotWire(thing: ThingView): string | undefined {
    const access = accessTo(this.editor.status, thing);
    if (access.may === "own") return undefined;
    return "why" in access ? access.why : NOT_WIRABLE;
  }

  /** Each of these is one step of undo, and is false if it was refused. */
  add(source: ThingView, conn: Connection): Promise<boolean> {
    return this.#rewire(source.iid, (conns) => [...conns, conn]);
  }

  remove(wire: Wire): Promise<boolean> {
    return this.#splice(wire, []);
  }

  async change(wire: Wire, change: Partial<Connection>): Promise<boolean> {
    const conn = this.fitting.refit(wire.source, wire.conn, change);
    if (conn) return isSame(conn, wire.conn) || this.#splice(wire, [conn]);
    this.editor.say("That has no input that this wire could use.", "error");
    return false;
  }

  /** Sends its input to what it reaches, with no delay and without using it up. */
  tryOut(wire: Wire): Promise<void> {
    const { source, conn, targets } = wire;
    const input = inputOf(wire, this.editor);
    const value = (conn.param as IoValue) ?? this.fitting.firstValue(input, source, conn.target);
    return this.send(targets.slice(0, MAX_TRIED), conn.input, value);
  }

  async send(
    things: readonly ThingView[],
    input: string,
    value: IoValue | undefined,
  ): Promise<void> {
    for (const { iid } of things) {
      const reply = await this.editor.ask({ kind: "fire", iid, input, value });
      if (!reply.ok) return this.editor.say(reply.reason, "error");
    }
    const whom = things.length === 1 ? nounOf(things[0]) : `${things.length} things`;
    this.editor.say(`Sent ${input} to ${whom}.`, "good");
  }

  /** While a picker was open, a buddy may have changed the list. */
  #splice({ source, index, conn }: Wire, replacements: Connection[]): Promise<boolean> {
    const isIt = (one: Connection): boolean => isSame(one, conn);
    return this.#rewire(source.iid, (conns) => {
      const at = isIt(conns[index]) ? index : conns.findIndex(isIt);
      return at < 0 ? undefined : conns.toSpliced(at, 1, ...replacements);
    });
  }

  /** An entry replaces a thing's whole list, so each edit waits to see what the last one left. */
  #rewire(iid: string, edit: (conns: Connection[]) => Connection[] | undefined): Promise<boolean> {
    const done = this.#lastEdit.then(async () => {
      const conns = edit(this.editor.things.get(iid)?.conns ?? []);
      if (!conns) {
        this.editor.say("That wire has just been changed. Look at it again.", "warning");
        return false;
      }
      const entries = [{ op: "modify" as const, target: iid, set: { conns } }];
      const outcome = await this.editor.edit({ kind: "apply", entries });
      const warning = FLAW_WARNINGS.get(outcome?.warnings[0]?.code);
      if (warning) this.editor.say(`Done: ${outcome?.label}. ${warning}`, "warning");
      return outcome !== undefined;
    });
    this.#lastEdit = done;
    return done;
  }
}
