// The sheets behind a sentence's words. Each gives undefined if it is closed.

import { groupBy } from "../../../../kernel/collections/lists-by-key.ts";
import type { Connection } from "../../../../kernel/formats/documents.ts";
import { counted } from "../../../../kernel/formats/figures.ts";
import { canPass } from "../../../../kernel/formats/params.ts";
import type { IoValue } from "../../../../kernel/io/values.ts";
import { type Port, phraseAbout, valueWordOf } from "../../../forge/phrases.ts";
import type { ThingView } from "../../../forge/protocol.ts";
import {
  delayText,
  inputOf,
  nounOf,
  outputOf,
  PASSED_ON,
  targetText,
  timesText,
  valueText,
} from "../../../forge/sentences.ts";
import type { Wire } from "../../../forge/wire-graph.ts";
import type { Wiring } from "../wiring/wiring.ts";
import { type Choice, choose } from "./choice-sheet.ts";
import { typedField } from "./typed-field.ts";

/** No target is written like this. */
export const IN_THE_WORLD = "?";

export const DELAY = { type: "float", min: 0, max: 86_400, unit: "s" } as const;
export const TIMES = { type: "int", min: 1, max: 0x7fff_ffff } as const;

function portChoices(ports: Port[], it: string): Choice<string>[] {
  return ports.map((port) => ({
    value: port.name,
    label: phraseAbout(port, it),
    detail: port.name,
  }));
}

export function pickOutput(
  { fitting }: Wiring,
  source: ThingView,
  current?: string,
): Promise<string | undefined> {
  return choose({
    title: "When…",
    choices: portChoices(fitting.outputsOf(source), nounOf(source)),
    current,
  });
}

export function pickInput(
  inputs: Port[],
  it: string,
  current: string,
): Promise<string | undefined> {
  return choose({ title: "What happens?", choices: portChoices(inputs, it), current });
}

/** The others in its scope, nearest first. */
function neighbours({ editor }: Wiring, source: ThingView): Choice<string>[] {
  const [x, y, z] = source.pose.position;
  return [...editor.things.values()]
    .filter(({ iid, scope }) => scope === source.scope && iid !== source.iid)
    .map((thing) => ({
      thing,
      awayM: Math.hypot(...[x, y, z].map((m, axis) => m - thing.pose.position[axis])),
    }))
    .sort((a, b) => a.awayM - b.awayM)
    .map(({ thing, awayM }) => ({
      value: thing.iid,
      label: nounOf(thing),
      detail: `${awayM.toFixed(0)} m away`,
    }));
}

/** `lamp*`, where there are `lamp1` and `lamp_2`. */
function wildcards({ graph }: Wiring, source: ThingView): string[] {
  const stems = groupBy(graph.matches(source, "*"), ({ name = "" }) =>
    name.replace(/[_.-]*\d*$/, ""),
  );
  const patterns = [...stems.keys()].filter((stem) => stem !== "").map((stem) => `${stem}*`);
  return patterns.filter((pattern) => graph.matches(source, pattern).length > 1);
}

function pickTarget(wiring: Wiring, { source, conn }: Wire): Promise<string | undefined> {
  const { editor, graph, fitting } = wiring;
  const named = (value: string, detail: string): Choice<string> => ({
    value,
    label: targetText(value, editor),
    detail,
  });
  const relatives = ["!caller", "!activator", "!player"].filter(
    (target) => fitting.inputsThatFit(source, conn.output, target).length > 0,
  );
  const choices = [
    { value: IN_THE_WORLD, label: "Point at it in the world…" },
    ...wildcards(wiring, source).map((one) =>
      named(one, counted(graph.matches(source, one).length, "thing")),
    ),
    ...neighbours(wiring, source),
    { value: "!self", label: `${nounOf(source)} itself`, detail: "!self" },
    ...relatives.map((target) => named(target, target)),
  ];
  return choose({
    title: "What answers?",
    choices,
    current: conn.target,
    mayType: !editor.status.isKids,
  });
}

export interface ValueQuestion {
  input: Port;
  source: ThingView;
  target: string;
  current: unknown;
  /** The output's value may be passed on instead. That choice is null. */
  mayPassOn?: boolean;
}

function listedValues(wiring: Wiring, { input, source, target }: ValueQuestion): Choice<IoValue>[] {
  const { editor, fitting } = wiring;
  const { type } = input;
  if (type === "iid")
    return [{ value: source.iid, label: nounOf(source) }, ...neighbours(wiring, source)];
  if (type === "bool")
    return [true, false].map((value) => ({ value, label: valueText(value, type, editor) }));
  if (type !== "id") return [];
  const texts = new Map(editor.catalogue.lines.map(({ id, text }) => [id, text]));
  const about = new Map(editor.catalogue.concepts.map(({ id, description }) => [id, description]));
  return fitting.idsFor(input, source, target).map((value) => ({
    value,
    label: texts.get(value) ?? value,
    detail: about.get(value),
  }));
}

export function pickValue(wiring: Wiring, question: ValueQuestion): Promise<IoValue | undefined> {
  const { input, source, target, mayPassOn } = question;
  const { type } = input;
  const current = (question.current ?? null) as IoValue;
  const mayType = !wiring.editor.status.isKids;
  const word = valueWordOf(input);
  const isWritten = type === "string" || (type === "id" && word === "value");
  const hasField = isWritten ? mayType : ["int", "float", "vec3"].includes(type);
  const passOn = { value: null, label: PASSED_ON, detail: "Whatever the output gives" };
  return choose({
    title: `Which ${word}?`,
    choices: [...(mayPassOn ? [passOn] : []), ...listedValues(wiring, question)],
    current,
    mayType,
    other: hasField
      ? typedField("Value", { type }, current ?? wiring.fitting.firstValue(input, source, target))
      : undefined,
  });
}

async function pickParam(wiring: Wiring, wire: Wire): Promise<Partial<Connection> | undefined> {
  const { source, conn } = wire;
  const input = inputOf(wire, wiring.editor);
  const mayPassOn = canPass(outputOf(source, conn.output, wiring.editor).type, input.type);
  const param = await pickValue(wiring, {
    input,
    source,
    target: conn.target,
    current: conn.param,
    mayPassOn,
  });
  return param === undefined ? undefined : { param: param ?? undefined };
}

function pickDelay({ delay = 0 }: Connection): Promise<IoValue | undefined> {
  const choices = [0, 0.5, 1, 2, 5, 10].map((value) => ({ value, label: delayText(value) }));
  return choose<IoValue>({
    title: "How soon?",
    choices,
    current: delay,
    other: typedField("Seconds", DELAY, delay),
  });
}

function pickTimes({ times = -1 }: Connection): Promise<IoValue | undefined> {
  const choices = [-1, 1, 2, 3].map((value) => ({ value, label: timesText(value) }));
  const other = typedField("Times", TIMES, Math.max(times, 1));
  return choose<IoValue>({ title: "How often?", choices, current: times, other });
}

/** What the player wants one key of a wire to be. */
export async function pickChange(
  wiring: Wiring,
  wire: Wire,
  key: keyof Connection,
): Promise<Partial<Connection> | undefined> {
  if (key === "param") return pickParam(wiring, wire);
  const { source, conn } = wire;
  const { output, target, input } = conn;
  const pickers = {
    output: () => pickOutput(wiring, source, output),
    target: () => pickTarget(wiring, wire),
    input: () =>
      pickInput(
        wiring.fitting.inputsThatFit(source, output, target),
        targetText(target, wiring.editor),
        input,
      ),
    delay: () => pickDelay(conn),
    times: () => pickTimes(conn),
  };
  const value = await pickers[key]();
  return value === undefined ? undefined : { [key]: value };
}
