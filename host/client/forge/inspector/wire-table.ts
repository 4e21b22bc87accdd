// The same wires as Hammer would show them, with ports and targets by their own names.
import type { Connection } from "../../../../kernel/formats/documents.ts";
import { MAX_INSTANCE_ID_LENGTH } from "../../../../kernel/formats/grammar.ts";
import { type IoValue, textOf } from "../../../../kernel/io/values.ts";
import type { Port } from "../../../forge/phrases.ts";
import { inputOf } from "../../../forge/sentences.ts";
import type { Wire } from "../../../forge/wire-graph.ts";
import { button, type Child, dropdown, el, field, quoted } from "../../ui/dom.ts";
import type { Wiring } from "../wiring/wiring.ts";
import { DELAY, TIMES } from "./pickers.ts";
import { committing, typedField } from "./typed-field.ts";
import { removeButton, type WireActions } from "./wire-list.ts";

const HEADINGS = ["Output", "Target", "Input", "Parameter", "Delay", "Times"];

function portSelect(
  label: string,
  ports: Port[],
  current: string,
  change: (name: string) => void,
): HTMLElement {
  const names = new Set([...ports.map(({ name }) => name), current]);
  const options = [...names].map((name) => [name, name] as const);
  return dropdown(label, options, current, change);
}

/** The kids' setting has no names, so there a target is only ever picked. */
function targetCell(wiring: Wiring, wire: Wire, actions: WireActions): Child[] {
  const pick = button("quiet", () => actions.pick(wire, "target"), "…");
  pick.ariaLabel = "Pick a target";
  if (wiring.editor.status.isKids) return [quoted(wire.conn.target), pick];
  const input = field("text", "Target");
  input.value = wire.conn.target;
  input.title = input.value;
  input.maxLength = MAX_INSTANCE_ID_LENGTH;
  input.addEventListener("change", () => actions.change(wire, { target: input.value.trim() }));
  return [input, pick];
}

function paramText({ param }: Connection): string {
  return textOf((param ?? null) as IoValue);
}

function editableCells(wiring: Wiring, wire: Wire, actions: WireActions): Child[][] {
  const { source, conn } = wire;
  const { fitting, editor } = wiring;
  const change = (keys: Partial<Connection>): void => actions.change(wire, keys);
  const inputs = fitting
    .inputsOf(source, conn.target)
    .filter(({ type }) => type !== "string" || !editor.status.isKids);
  const takesValue = inputOf(wire, editor).type !== "void";
  return [
    [portSelect("Output", fitting.outputsOf(source), conn.output, (output) => change({ output }))],
    targetCell(wiring, wire, actions),
    [portSelect("Input", inputs, conn.input, (input) => change({ input }))],
    [takesValue && button("", () => actions.pick(wire, "param"), quoted(paramText(conn) || "…"))],
    [
      committing(typedField("Delay", DELAY, conn.delay ?? 0), (delay) =>
        change({ delay: Number(delay) }),
      ),
    ],
    [
      committing(typedField("Times", { ...TIMES, min: -1 }, conn.times ?? -1), (times) =>
        change({ times: Number(times) }),
      ),
    ],
    [removeButton(wire, actions)],
  ];
}

function fixedCells({ conn }: Wire): Child[][] {
  const { output, target, input, delay = 0, times = -1 } = conn;
  return [output, target, input, paramText(conn), `${delay} s`, String(times)].map((text) => [
    quoted(text),
  ]);
}

export function wireTable(
  wiring: Wiring,
  wires: readonly Wire[],
  actions?: WireActions,
): HTMLElement {
  const rows = wires.map((wire) => {
    const cells = actions ? editableCells(wiring, wire, actions) : fixedCells(wire);
    return el(
      "tr",
      wire.flaw ? "wire flawed" : "wire",
      ...cells.map((cell) => el("td", "", el("div", "", ...cell))),
    );
  });
  const head = el(
    "thead",
    "",
    el("tr", "", ...HEADINGS.map((text) => el("th", "", text)), actions && el("th", "")),
  );
  return el("div", "wire-table", el("table", "", head, el("tbody", "", ...rows)));
}
