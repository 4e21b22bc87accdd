// How a port reads. Its class says, in `io.wording`; failing that, its name is put into words.
import type { IoDeclaration, ParamType } from "../../kernel/formats/documents.ts";
import type { Side } from "../../kernel/io/ports.ts";
import { own } from "../packages/documents/pointer.ts";

export interface Port {
  name: string;
  type: ParamType;
  /** With `{it}` for the thing and, for an input that takes a value, a place for that. */
  phrase: string;
}

/** The kernel fires these on any class that has them. */
const KERNEL_WORDING: Record<string, string> = {
  OnUse: "someone uses {it}",
  OnBroken: "{it} breaks",
};

const VALUE = /\{(?!it\})(\w+)\}/;

/** `SetRPM2Limit` as "set RPM 2 limit". */
function wordsIn(name: string): string {
  const words = name.match(/[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+/g) ?? [];
  return words.map((word) => (/^[A-Z]{2}/.test(word) ? word : word.toLowerCase())).join(" ");
}

/** These stay grammatical whichever part of speech the name is. */
function phraseFromName(side: Side, name: string, type: ParamType): string {
  if (side === "outputs") return `{it} signals “${wordsIn(name.replace(/^On(?=[A-Z\d])/, ""))}”`;
  const setting = /^Set([A-Z].*)/.exec(name)?.[1];
  if (setting && type !== "void") return `{it} has its ${wordsIn(setting)} set to {value}`;
  return `{it} is told “${wordsIn(name)}”`;
}

export function portOf(io: IoDeclaration | undefined, side: Side, name: string): Port {
  const type = own(io?.[side], name) ?? "void";
  const worded =
    own(io?.wording, name) ?? (side === "outputs" ? own(KERNEL_WORDING, name) : undefined);
  const hasWords = worded !== undefined && /[\p{L}\p{N}]/u.test(worded.replace(/\{\w+\}/g, ""));
  const phrase = hasWords ? worded : phraseFromName(side, name, type);
  // However it is worded, a value that is sent can be seen and changed.
  if (side === "outputs" || type === "void")
    return { name, type, phrase: phrase.replace(VALUE, "it") };
  return { name, type, phrase: VALUE.test(phrase) ? phrase : `${phrase} with {value}` };
}

/** What the port's id names: `line`, `concept` or `class`, or `value` if it does not say. */
export function valueWordOf({ phrase }: Port): string {
  return VALUE.exec(phrase)?.[1] ?? "value";
}

/** The whole phrase about `it`, for a list of choices. */
export function phraseAbout({ phrase }: Port, it: string): string {
  const word = (_: string, key: string): string => {
    if (key === "it") return it;
    return key === "value" ? "…" : `a ${key}`;
  };
  return phrase.replace(/\{(\w+)\}/g, word);
}
