// Which ports can be joined, best first, and what a new wire starts as.
import type { Connection, IoDeclaration } from "../../kernel/formats/documents.ts";
import { canPass } from "../../kernel/formats/params.ts";
import type { Side } from "../../kernel/io/ports.ts";
import type { IoValue } from "../../kernel/io/values.ts";
import { own } from "../packages/documents/pointer.ts";
import { type Port, portOf, valueWordOf } from "./phrases.ts";
import type { ThingView } from "./protocol.ts";
import { outputOf, type Subjects } from "./sentences.ts";
import { isActivator, type WireGraph } from "./wire-graph.ts";

/** What a player does by hand is the likeliest start of a wire. */
const FIRST_OUTPUT = "OnUse";
/** Its value is a wire written as text, which no picker could help with. */
const WRITTEN_INPUT = "AddOutput";

const FIRST_VALUES: Partial<Record<Port["type"], IoValue>> = {
  bool: true,
  int: 1,
  float: 1,
  string: "",
  vec3: [0, 0, 0],
};

export interface FittingSubjects extends Subjects {
  readonly status: { isKids: boolean };
}

export class WireFitting {
  readonly #subjects: FittingSubjects;
  readonly #graph: WireGraph;

  constructor(subjects: FittingSubjects, graph: WireGraph) {
    this.#subjects = subjects;
    this.#graph = graph;
  }

  outputsOf(source: ThingView): Port[] {
    const ports = this.#ranked("outputs", this.#declarationsOf([source]));
    return ports.sort((a, b) => Number(b.name === FIRST_OUTPUT) - Number(a.name === FIRST_OUTPUT));
  }

  /** Every input that a wire's target has. */
  inputsOf(source: ThingView, target: string): Port[] {
    if (!isActivator(target))
      return this.#ranked("inputs", this.#declarationsOf(this.#reach(source, target)));
    const open = this.#subjects.catalogue.classes.map(({ io }) => {
      const inputs = Object.entries(io.inputs ?? {}).filter(([name]) => io.public?.includes(name));
      return { ...io, inputs: Object.fromEntries(inputs) };
    });
    return this.#ranked("inputs", open);
  }

  /** Those that take the output's value, or none, or one that can be chosen. */
  inputsThatFit(source: ThingView, output: string, target: string): Port[] {
    const given = outputOf(source, output, this.#subjects).type;
    const fitting = this.inputsOf(source, target).filter(
      (input) =>
        input.name !== WRITTEN_INPUT &&
        (canPass(given, input.type) || this.firstValue(input, source, target) !== undefined),
    );
    const takesGiven = ({ type }: Port): number => Number(type === given && type !== "void");
    return fitting.sort((a, b) => takesGiven(b) - takesGiven(a));
  }

  /** The ids that an input may be given. A line must suit the voice of whatever is to say it. */
  idsFor(input: Port, source: ThingView, target: string): string[] {
    const { catalogue, classes } = this.#subjects;
    const [speaker] = this.#reach(source, target);
    const voice =
      speaker?.kv?.voice ?? classes.get(speaker?.class)?.keyvalues.voice?.default ?? "*";
    const lines = catalogue.lines.filter(
      ({ voices }) => voice === "*" || voices.length === 0 || voices.some((one) => one === voice),
    );
    // A short line suits more occasions than a long one, and the first is what a new wire says.
    lines.sort((a, b) => a.text.length - b.text.length);
    const byWord = { line: lines, concept: catalogue.concepts, class: catalogue.classes };
    const listed =
      own<{ id: string }[]>(byWord, valueWordOf(input)) ?? Object.values(byWord).flat();
    return listed.map(({ id }) => id);
  }

  /** Undefined if it takes none, or none could be given. */
  firstValue(input: Port, source: ThingView, target: string): IoValue | undefined {
    if (input.type === "string" && this.#subjects.status.isKids) return undefined;
    if (input.type === "id") return this.idsFor(input, source, target)[0];
    return input.type === "iid" ? source.iid : FIRST_VALUES[input.type];
  }

  /** A new wire. Undefined if the target can take nothing. */
  connect(source: ThingView, output: string, target: string): Connection | undefined {
    return this.refit(source, { output, target, input: "" }, {});
  }

  /** A wire with some keys changed, and its input and value made to fit if they no longer do. */
  refit(
    source: ThingView,
    before: Connection,
    change: Partial<Connection>,
  ): Connection | undefined {
    const { param, ...conn } = { ...before, ...change };
    const { output, target } = conn;
    const all = this.inputsOf(source, target);
    // Nothing is known of a target that matches nothing yet, so the wire waits for it as it is.
    if (all.length === 0) return before.input ? withoutDefaults({ ...conn, param }) : undefined;
    const input =
      all.find(({ name }) => name === conn.input) ?? this.inputsThatFit(source, output, target)[0];
    if (!input) return undefined;
    const old = this.inputsOf(source, before.target).find(({ name }) => name === before.input);
    const isSameKind = old
      ? old.type === input.type && valueWordOf(old) === valueWordOf(input)
      : input.name === before.input;
    const kept = (isSameKind || "param" in change) && input.type !== "void" ? param : undefined;
    const isPassed = canPass(outputOf(source, output, this.#subjects).type, input.type);
    const value = kept ?? (isPassed ? undefined : this.firstValue(input, source, target));
    return withoutDefaults({ ...conn, input: input.name, param: value });
  }

  #reach(source: ThingView, target: string): ThingView[] {
    if (target !== "!caller") return this.#graph.matches(source, target);
    const callers = this.#graph.into(source.iid).map((wire) => wire.source);
    return callers.length > 0 ? callers : [source];
  }

  #declarationsOf(things: readonly ThingView[]): IoDeclaration[] {
    const ids = new Set(things.map((thing) => thing.class));
    return [...ids].flatMap((id) => this.#subjects.classes.get(id)?.io ?? []);
  }

  /** The fewer classes have a port, the more it is what this one is for: a door's `Open`, not its `Kill`. */
  #ranked(side: Side, declarations: IoDeclaration[]): Port[] {
    const ports = new Map<string, { port: Port; holders: number }>();
    for (const io of declarations) {
      for (const name of Object.keys(io[side] ?? {})) {
        if (ports.has(name)) continue;
        const holders = this.#subjects.catalogue.classes.filter(
          (one) => own(one.io[side], name) !== undefined,
        );
        ports.set(name, { port: portOf(io, side, name), holders: holders.length });
      }
    }
    return [...ports.values()].sort((a, b) => a.holders - b.holders).map(({ port }) => port);
  }
}

/** So that an exported wire is as short as one written by hand. */
function withoutDefaults({
  output,
  target,
  input,
  param,
  delay = 0,
  times = -1,
}: Connection): Connection {
  return {
    output,
    target,
    input,
    ...(param !== undefined && { param }),
    ...(delay !== 0 && { delay }),
    ...(times !== -1 && { times }),
  };
}
