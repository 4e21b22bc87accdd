// A wire as a sentence: "When someone uses the bench, the speaker plays “Hello” after 0.5 s, once."
import type { Connection, IoDeclaration } from "../../kernel/formats/documents.ts";
import { own } from "../packages/documents/pointer.ts";
import { type Port, portOf } from "./phrases.ts";
import type { ForgeCatalogue, ThingView } from "./protocol.ts";
import { classTitle } from "./titles.ts";
import type { Classes, Wire } from "./wire-graph.ts";

/** What a sentence may speak of. */
export interface Subjects {
  readonly things: ReadonlyMap<string, ThingView>;
  readonly classes: Classes;
  readonly catalogue: ForgeCatalogue;
}

/** A run of a sentence. One with a `slot` says what that key of the connection holds. */
export interface Words {
  text: string;
  slot?: keyof Connection | "source";
}

const RELATIVES = new Map([
  ["!self", "it"],
  ["!activator", "whatever began it"],
  ["!player", "the player who began it"],
  ["!caller", "whatever set it off"],
  ["*", "everything with a name"],
]);

export const PASSED_ON = "that value";

export function nounOf({ class: classId, name }: ThingView): string {
  return name === undefined ? `the ${classTitle(classId)}` : `“${name}”`;
}

export function targetText(target: string, { things }: Subjects): string {
  const relative = RELATIVES.get(target);
  if (relative) return relative;
  if (target.endsWith("*")) return `everything named “${target.slice(0, -1)}…”`;
  if (!target.includes("#")) return `“${target}”`;
  const thing = things.get(target);
  return thing ? nounOf(thing) : "something that has gone";
}

export function delayText(delayS = 0): string {
  return delayS === 0 ? "straight away" : `after ${delayS} s`;
}

export function timesText(times = -1): string {
  if (times === -1) return "every time";
  return ["once", "twice"][times - 1] ?? `${times} times`;
}

export function valueText(value: unknown, type: Port["type"], subjects: Subjects): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return `(${value.join(", ")})`;
  if (typeof value !== "string") return String(value);
  if (type === "iid") return value.startsWith("#") ? "someone" : targetText(value, subjects);
  if (type !== "id") return `“${value}”`;
  const line = subjects.catalogue.lines.find(({ id }) => id === value);
  return `“${line?.text ?? classTitle(value)}”`;
}

/** An input as its first target has it or, if it has none, as any class does. */
export function inputOf(
  { conn, targets }: Pick<Wire, "conn" | "targets">,
  subjects: Subjects,
): Port {
  const takesIt = ({ io }: { io: IoDeclaration }): boolean =>
    own(io.inputs, conn.input) !== undefined;
  const { classes, catalogue } = subjects;
  const listing =
    targets.length > 0 ? classes.get(targets[0].class) : catalogue.classes.find(takesIt);
  return portOf(listing?.io, "inputs", conn.input);
}

export function outputOf(source: ThingView, output: string, { classes }: Subjects): Port {
  return portOf(classes.get(source.class)?.io, "outputs", output);
}

/** A port's phrase with its gaps filled. Its own words have the slot given. */
export function clause({ phrase }: Port, slot: Words["slot"], it: Words, value?: Words): Words[] {
  const runs = phrase.split(/(\s*\{\w+\}\s*)/).filter((run) => run !== "");
  return runs.flatMap((run): Words[] => {
    const gap = /^(\s*)\{(\w+)\}(\s*)$/.exec(run);
    if (!gap) return [{ text: run, slot }];
    const filling = gap[2] === "it" ? it : (value ?? { text: "" });
    return [{ text: gap[1] && " " }, filling, { text: gap[3] && " " }].filter(({ text }) => text);
  });
}

export function sentenceOf(wire: Wire, subjects: Subjects): Words[] {
  const { source, conn, targets } = wire;
  const input = inputOf(wire, subjects);
  const target = targetText(conn.target, subjects);
  // Two relays with no names are "the relay" and "the other relay".
  const isTwin = target === nounOf(source) && !source.name && targets[0]?.iid !== source.iid;
  const value = conn.param ?? undefined;
  return [
    { text: "When " },
    ...clause(outputOf(source, conn.output, subjects), "output", {
      text: nounOf(source),
      slot: "source",
    }),
    { text: ", " },
    ...clause(
      input,
      "input",
      { text: isTwin ? target.replace("the", "the other") : target, slot: "target" },
      {
        text: value === undefined ? PASSED_ON : valueText(value, input.type, subjects),
        slot: "param",
      },
    ),
    { text: " " },
    { text: delayText(conn.delay), slot: "delay" },
    { text: ", " },
    { text: timesText(conn.times), slot: "times" },
    { text: "." },
  ];
}

export function sentenceText(wire: Wire, subjects: Subjects): string {
  return sentenceOf(wire, subjects)
    .map(({ text }) => text)
    .join("");
}
